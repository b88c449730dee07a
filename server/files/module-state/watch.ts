/**
 * `check` loads every module afresh, so a stand-in that records what threads did, such as an array of charges,
 * is still empty there, and the check would pass every schedule. So each run lists the state that the user's
 * modules have once loaded, and `check` may not rely on any that a thread or `setup` has been seen to change.
 */

/** The name by which marked code reaches its run's watch. */
export const WATCH = "__racelabWatch";

/** A place where state is kept. */
interface Slot {
  readonly name: string;
  value(): unknown;
  /** Has `wasRead` set from now on. */
  listen?(): void;
  wasRead?: boolean;
}

/** Which role changed a slot, by its number and name: those are the same in every run. */
export type Changes = Map<string, string>;

/** Bounds the cost for each run where a module holds a large table. */
const MAX_SLOTS = 500;

const isPlain = (value: unknown): value is object =>
  value === Object(value) && [Object.prototype, null].includes(Object.getPrototypeOf(value));

const dataOf = (object: object) =>
  Object.entries(Object.getOwnPropertyDescriptors(object)).filter(
    ([, { writable, configurable }]) => writable && configurable,
  );

/** A collection is compared by its items, and a record by its keys. Anything else has only its identity. */
function contentsOf(value: unknown): unknown[] {
  if (value instanceof Map) return [value, ...[...value].flat()];
  if (value instanceof Set || Array.isArray(value)) return [value, ...value];
  if (!isPlain(value)) return [value];
  const data = dataOf(value);
  return data.some(([, property]) => typeof property.value === "function")
    ? [value]
    : [value, ...Object.keys(value)];
}

function propertySlot(holder: object, key: string, name: string): Slot {
  let value = (): unknown => Reflect.get(holder, key);
  const slot: Slot = {
    name,
    value: () => value(),
    listen() {
      let kept = value();
      value = () => kept;
      Object.defineProperty(holder, key, {
        get() {
          slot.wasRead = true;
          return kept;
        },
        set(next) {
          if (this === holder) kept = next;
          else
            Object.defineProperty(this, key, {
              value: next,
              writable: true,
              configurable: true,
              enumerable: true,
            });
        },
      });
    },
  };
  return slot;
}

/** The state of one run's modules. */
export class StateWatch {
  private loading = true;
  private readonly slots: Slot[] = [];
  private readonly owners = new Map<object, string>();

  constructor(private readonly changes: Changes) {}

  /** For marked code. Gives what to call at each read, if this is state that a module made as it loaded. */
  declare(name: string, value: () => unknown): (() => void) | undefined {
    if (!this.loading) return undefined;
    const slot: Slot = { name, value };
    this.slots.push(slot);
    return () => {
      slot.wasRead = true;
    };
  }

  /** For marked code: a class of the user's own, or an instance of one. */
  adopt(owner: object, name = "this"): void {
    if (this.loading) this.owners.set(owner, name);
  }

  /** Call once the modules have loaded. What it gives is for the role's end, and gives any reason to refuse. */
  begin(role: string): () => string | undefined {
    this.loading = false;
    // It sets no verdict, and nothing runs after it that could miss its changes.
    if (role === "outcome") return () => undefined;
    this.addProperties();
    const watched = this.slots
      .map((slot, index) => ({ slot, id: `${index} ${slot.name}` }))
      .filter(({ id }) => this.changes.has(id) === (role === "check"))
      .map((one) => ({ ...one, first: contentsOf(valueIn(one.slot)) }));
    const changed = ({ slot, first }: (typeof watched)[number]) => {
      const now = contentsOf(valueIn(slot));
      return now.length !== first.length || now.some((item, at) => !Object.is(item, first[at]));
    };
    if (role !== "check") {
      return () => {
        for (const { id } of watched.filter(changed)) this.changes.set(id, role);
        return undefined;
      };
    }
    for (const { slot } of watched) {
      slot.wasRead = false;
      slot.listen?.();
    }
    return () => {
      // What `check` fills for itself is a cache, or a client made on first use.
      const stale = watched.find((one) => one.slot.wasRead && !changed(one));
      return (
        stale &&
        `"check" reads "${stale.slot.name}", which "${this.changes.get(stale.id)}" changes. Each runs like a separate process, so "check" would only see its first value. Keep it in Redis, return it from the thread, or use holding().`
      );
    };
  }

  /** Goes into plain objects and the user's own, but not a package's, whose state is its own business. */
  private addProperties(): void {
    const entered = new Set<unknown>();
    const enter = (holder: object, name: string) => {
      if (entered.has(holder)) return;
      entered.add(holder);
      for (const [key] of dataOf(holder).slice(0, Math.max(0, MAX_SLOTS - this.slots.length)))
        this.slots.push(propertySlot(holder, key, `${name}.${key}`));
    };
    for (const slot of this.slots) {
      const value = valueIn(slot);
      if (isPlain(value) || this.owners.has(value as object)) enter(value as object, slot.name);
    }
    for (const [owner, name] of this.owners) enter(owner, name);
  }
}

/** A field that a constructor never got to has no value to read. */
function valueIn(slot: Slot): unknown {
  try {
    return slot.value();
  } catch {
    return undefined;
  }
}
