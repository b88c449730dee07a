/**
 * `check` loads every module afresh, so a stand-in that records what threads did, such as an array of charges,
 * is still empty there, and the check would pass every schedule. So each run lists the state that the user's
 * modules make, and `check` may not rely on any that a thread or `setup` has been seen to change.
 */
import { contentsOf, propertySlot, type Slot, withProperties } from "./slots.ts";

/** The name by which marked code reaches its run's watch. */
export const WATCH = "__racelabWatch";

const MAX_UNSETTLED = 64;

interface Watched {
  /** The same in every run. */
  readonly id: string;
  readonly slot: Slot;
  readonly first: readonly unknown[];
}

/** What the modules made as they loaded, or one of them on first use. */
class Made {
  readonly declared: Slot[] = [];
  readonly owners = new Map<object, string>();
}

function hasChanged({ slot, first }: Watched): boolean {
  const now = contentsOf(slot);
  return now.length !== first.length || now.some((item, at) => !Object.is(item, first[at]));
}

/** Which role has changed each slot, over all the runs of one file. */
export class Changes {
  readonly roles = new Map<string, string>();
  /** The names that have been added to `globalThis`. */
  readonly globalNames = new Set<string>();
  private readonly unsettled: (() => void)[] = [];

  /** A task that nobody awaits goes on after its role returns, so the latest runs are looked at again in `settle`. */
  note(look: () => void): void {
    look();
    if (this.unsettled.push(look) > MAX_UNSETTLED) this.unsettled.shift();
  }

  settle(): void {
    for (const look of this.unsettled.splice(0)) look();
  }
}

/** The state of one run's modules. Its fields are out of reach of the code that it is handed to. */
export class StateWatch {
  readonly #changes: Changes;
  readonly #globals: object;
  readonly #watched: Watched[] = [];
  /** The objects, and the readers of the variables, that last as long as the modules do. */
  readonly #lasting = new Set<unknown>();
  #making: Made | undefined = new Made();
  #role = "";

  constructor(changes: Changes, globals: object) {
    this.#changes = changes;
    this.#globals = globals;
    this.#lasting.add(globals);
  }

  /** For marked code. Gives what to call at each read, if this is state that lasts. */
  declare(name: string, value: () => unknown): (() => void) | undefined {
    if (!this.#making) return undefined;
    const slot: Slot = { name, value };
    const reader = () => {
      slot.wasRead = true;
    };
    this.#making.declared.push(slot);
    this.#lasting.add(reader);
    return reader;
  }

  /** For marked code: a class of the user's own, or an instance of one. */
  adopt(owner: object, name = "this"): void {
    this.#making?.owners.set(owner, name);
  }

  /** For marked code, where no statement can hold what `declare` gives. */
  within<T>(reader: unknown, body: (reader: unknown) => T): T {
    return body(reader);
  }

  /** For marked code: a value that is about to be stored in `owner`. If that lasts, this is a late part of loading. */
  make(owner: unknown, name: string, making: () => unknown): unknown {
    if (this.#making || !this.#lasting.has(owner)) return making();
    const made = new Made();
    this.#making = made;
    try {
      const value = making();
      const slot: Slot = { name, value: () => value };
      made.declared.unshift(slot);
      this.#watch(name, made);
      slot.wasRead = true;
      return value;
    } finally {
      this.#making = undefined;
    }
  }

  /** Runs a role, once the modules have loaded. `refuse` gets the reason if it relied on state that it cannot see. */
  async during<T>(role: string, run: () => Promise<T>, refuse: (reason: string) => void): Promise<T> {
    const end = this.#begin(role);
    try {
      return await run();
    } finally {
      const misuse = end();
      if (misuse) refuse(misuse);
    }
  }

  /** What it gives is for the role's end. */
  #begin(role: string): () => string | undefined {
    const { roles, globalNames } = this.#changes;
    this.#role = role;
    if (role === "check") this.#changes.settle();
    if (this.#making) this.#watch("", this.#making);
    this.#making = undefined;
    const atLoad = this.#addedGlobals();
    for (const name of new Set([...atLoad, ...globalNames])) {
      const made = new Made();
      made.declared.push(propertySlot(this.#globals, name, `globalThis.${name}`));
      this.#watch(name, made);
    }

    // `outcome` sets no verdict, and nothing runs after it that could miss its changes.
    if (role === "outcome") return () => undefined;
    if (role === "check") return () => this.#misuse();
    return () =>
      void this.#changes.note(() => {
        for (const { id } of this.#watched.filter(hasChanged)) roles.set(id, role);
        for (const name of this.#addedGlobals().filter((added) => !atLoad.includes(added))) {
          globalNames.add(name);
          roles.set(idOf(name, 0, `globalThis.${name}`), role);
        }
      });
  }

  #addedGlobals(): string[] {
    return Object.keys(this.#globals).filter((name) => !(name in Object.getPrototypeOf(this.#globals)));
  }

  /** `check` watches what is known to change, and the other roles what is not. */
  #watch(group: string, { declared, owners }: Made): void {
    const checking = this.#role === "check";
    for (const owner of owners.keys()) this.#lasting.add(owner);
    for (const [index, slot] of withProperties(declared, owners).entries()) {
      const [id, first] = [idOf(group, index, slot.name), contentsOf(slot)];
      if (typeof first[0] === "object") this.#lasting.add(first[0]);
      if (this.#changes.roles.has(id) !== checking) continue;
      this.#watched.push({ id, slot, first });
      slot.wasRead = false;
      if (checking) slot.listen?.();
    }
  }

  #misuse(): string | undefined {
    // What `check` fills for itself is a cache, or a client made on first use.
    const stale = this.#watched.find((one) => one.slot.wasRead && !hasChanged(one));
    return (
      stale &&
      `"check" reads "${stale.slot.name}", which "${this.#changes.roles.get(stale.id)}" changes. Each runs like a separate process, so "check" would only see its first value. Keep it in Redis, return it from the thread, or use holding().`
    );
  }
}

const idOf = (group: string, index: number, name: string) => `${group} ${index} ${name}`;
