/** A place where a module keeps state. */
export interface Slot {
  readonly name: string;
  value(): unknown;
  /** Has `wasRead` set from now on, where marked code does not do so already. */
  listen?(): void;
  wasRead?: boolean;
}

/** Bounds the cost for each run where a module holds a large table. */
const MAX_SLOTS = 500;

const isPlain = (value: unknown): value is object =>
  value === Object(value) && [Object.prototype, null].includes(Object.getPrototypeOf(value));

const dataOf = (object: object) =>
  Object.entries(Object.getOwnPropertyDescriptors(object)).filter(
    ([, { writable, configurable }]) => writable && configurable,
  );

/** A slot's value, and then a collection's items or a record's keys. An object with methods is no record. */
export function contentsOf(slot: Slot): unknown[] {
  const value = valueIn(slot);
  if (value instanceof Map) return [value, ...[...value].flat()];
  if (value instanceof Set || Array.isArray(value)) return [value, ...value];
  const isRecord = isPlain(value) && dataOf(value).every(([, data]) => typeof data.value !== "function");
  return isRecord ? [value, ...Object.keys(value)] : [value];
}

/** A field that a constructor never got to has no value to read. */
function valueIn(slot: Slot): unknown {
  try {
    return slot.value();
  } catch {
    return undefined;
  }
}

export function propertySlot(holder: object, key: string, name: string): Slot {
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
          else Reflect.set({}, key, next, this);
        },
      });
    },
  };
  return slot;
}

/**
 * The slots, and one for each property that they lead to. It goes into plain objects and `owners`, which
 * are the user's own, but not into an instance of a package's class, whose state is its own business.
 */
export function withProperties(declared: readonly Slot[], owners: ReadonlyMap<unknown, string>): Slot[] {
  const slots = [...declared];
  const entered = new Set<unknown>();
  const enter = (holder: unknown, name: string) => {
    const room = MAX_SLOTS - slots.length;
    if (room <= 0 || entered.has(holder) || !(isPlain(holder) || owners.has(holder))) return;
    entered.add(holder);
    for (const [key] of dataOf(Object(holder)).slice(0, room))
      slots.push(propertySlot(Object(holder), key, `${name}.${key}`));
  };
  for (const slot of slots) {
    const [value, ...items] = contentsOf(slot);
    enter(value, slot.name);
    for (const item of items) enter(item, `${slot.name}[…]`);
  }
  for (const [owner, name] of owners) enter(owner, name);
  return slots;
}
