// Copy-on-write at two levels. A clone shares the table of keys until either side writes, and each value
// until either side changes that value. So a clone costs nothing, and a database that is never cloned
// changes its values in place.
import type { KeyWrite, Value } from "../trace/event.ts";
import { fromValue, type Stored, toValue } from "./stored.ts";

export interface Entry {
  readonly stored: Stored;
  /** The last millisecond at which the key is alive; Infinity if it never expires. */
  readonly deadline: number;
}

interface Slot extends Entry {
  /** The generation that may change `stored` in place. */
  readonly owner: number;
  value: Value | undefined;
  print: string | undefined;
}

const NO_KEYS = new Map<string, Slot>();
const NO_SCRIPTS: ReadonlySet<string> = new Set();
let generations = 0;

const slotOf = (stored: Stored, deadline: number, owner: number): Slot => ({
  stored,
  deadline,
  owner,
  value: undefined,
  print: undefined,
});

function describeSlot(slot: Slot): Value {
  slot.value ??= toValue(slot.stored);
  return slot.value;
}

/** One server's keys and script cache, on a clock that moves only by `advance`. */
export class Database {
  #now: number;
  #slots = NO_KEYS;
  #shared = true;
  #generation = ++generations;
  /** No key has an earlier deadline. */
  #soonest = Infinity;
  /** The SHA-1 of each cached script. Replaced, never changed. */
  scripts = NO_SCRIPTS;

  constructor(now: number) {
    this.#now = now;
  }

  get now(): number {
    return this.#now;
  }

  get size(): number {
    return this.#slots.size;
  }

  clone(): Database {
    const copy = new Database(this.#now);
    copy.#slots = this.#slots;
    copy.#soonest = this.#soonest;
    copy.scripts = this.scripts;
    this.#shared = true;
    this.#generation = ++generations;
    return copy;
  }

  /** Moves the clock, and gives the keys that expired, earliest first. */
  advance(ms: number): string[] {
    this.#now += ms;
    if (this.#now <= this.#soonest) return [];
    const expired: [string, number][] = [];
    this.#soonest = Infinity;
    for (const [key, { deadline }] of this.#slots) {
      if (deadline < this.#now) expired.push([key, deadline]);
      else this.#soonest = Math.min(this.#soonest, deadline);
    }
    for (const [key] of expired) this.delete(key);
    return expired.sort((a, b) => a[1] - b[1] || (a[0] < b[0] ? -1 : 1)).map(([key]) => key);
  }

  /** The distinct times from now at which keys vanish, ascending. */
  deadlines(): number[] {
    if (this.#soonest === Infinity) return [];
    const times = new Set<number>();
    for (const { deadline } of this.#slots.values()) {
      if (deadline !== Infinity) times.add(deadline + 1 - this.#now);
    }
    return [...times].sort((a, b) => a - b);
  }

  /** Sorted. */
  keys(): string[] {
    return [...this.#slots.keys()].sort();
  }

  describe(key: string): KeyWrite {
    const slot = this.#slots.get(key);
    if (!slot) return { key, value: null, ttl: null };
    return {
      key,
      value: describeSlot(slot),
      ttl: slot.deadline === Infinity ? null : slot.deadline - this.#now,
    };
  }

  /** The reverse of `describe`. */
  restore({ key, value, ttl }: KeyWrite): void {
    if (value) this.put(key, fromValue(value), this.#now + (ttl ?? Infinity));
    else this.delete(key);
  }

  /** Equal for two databases exactly when only a reading of the clock can tell them apart. */
  fingerprint(): string {
    let print = this.scripts.size ? [...this.scripts].sort().join() : "";
    for (const key of this.keys()) {
      const slot = this.#slots.get(key) as Slot;
      slot.print ??= JSON.stringify([key, slot.stored.type, describeSlot(slot).value]);
      print += slot.deadline === Infinity ? slot.print : slot.print + (slot.deadline - this.#now);
    }
    return print;
  }

  /** A copy with every key, field, member and value passed through `rename`. */
  rewrite(rename: (text: string) => string): Database {
    const copy = new Database(this.#now);
    copy.scripts = this.scripts;
    for (const key of this.keys()) {
      const slot = this.#slots.get(key) as Slot;
      copy.put(rename(key), fromValue(describeSlot(slot), rename), slot.deadline);
    }
    return copy;
  }

  /** The caller must not change what it gets: `edit` is for that. */
  get(key: string): Entry | undefined {
    return this.#slots.get(key);
  }

  /** Takes ownership of `stored`. */
  put(key: string, stored: Stored, deadline: number): void {
    this.#store(key, slotOf(stored, deadline, this.#generation));
  }

  /** The value of an existing key, safe to change in place until the command ends. */
  edit(key: string): Stored {
    const slot = this.#slots.get(key) as Slot;
    const stored = slot.owner === this.#generation ? slot.stored : fromValue(describeSlot(slot));
    this.put(key, stored, slot.deadline);
    return stored;
  }

  setDeadline(key: string, deadline: number): void {
    this.#store(key, { ...(this.#slots.get(key) as Slot), deadline });
  }

  delete(key: string): boolean {
    return this.#slots.has(key) && this.#ownSlots().delete(key);
  }

  #store(key: string, slot: Slot): void {
    this.#ownSlots().set(key, slot);
    this.#soonest = Math.min(this.#soonest, slot.deadline);
  }

  #ownSlots(): Map<string, Slot> {
    if (this.#shared) this.#slots = new Map(this.#slots);
    this.#shared = false;
    return this.#slots;
  }
}
