// Copy-on-write at two levels. A clone shares the table of keys until either side writes, and each value
// until either side changes that value. So a clone costs nothing, and a database that is never cloned
// changes its values in place.
import type { KeyWrite, Value } from "../trace/event.ts";
import type { Waiter } from "./blocked.ts";
import { type Contents, fromValue, type Stored, toValue } from "./stored.ts";

export interface Entry {
  readonly stored: Stored;
  /** The last millisecond at which the key is alive; Infinity if it never expires. */
  readonly deadline: number;
  /** The same for each field of a hash that has a TTL of its own. Undefined if none has. */
  readonly fieldDeadlines: ReadonlyMap<string, number> | undefined;
}

interface Slot extends Entry {
  /** The generation of the one database that may change `stored` in place. Cloning starts a new one for both. */
  readonly owner: number;
  value: Value | undefined;
  print: string | undefined;
}

const NO_KEYS = new Map<string, Slot>();
const NO_SCRIPTS: ReadonlySet<string> = new Set();
const NO_WAITERS: readonly Waiter[] = [];
let generations = 0;

/** The deadlines of a key and of its fields. */
const deadlinesOf = ({ deadline, fieldDeadlines }: Entry) => [deadline, ...(fieldDeadlines?.values() ?? [])];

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
  /** No key or field has an earlier deadline. */
  #soonest = Infinity;
  /** By how many microseconds the next reading of TIME is past `now`. */
  #timeLead = 0;
  /** The SHA-1 of each cached script. Clones share the set, so it is replaced and never changed in place. */
  scripts = NO_SCRIPTS;
  /** The blocked commands, the longest waiting first. Like `scripts`, the list is replaced and never changed. */
  waiters: readonly Waiter[] = NO_WAITERS;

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
    copy.waiters = this.waiters;
    copy.#timeLead = this.#timeLead;
    copy.scripts = this.scripts;
    this.#shared = true;
    this.#generation = ++generations;
    return copy;
  }

  /** Whether the two are alike in what is not a key: the script cache, the waiters and the next reading of TIME. */
  hasSameServerState(other: Database): boolean {
    return (
      this.scripts === other.scripts && this.waiters === other.waiters && this.#timeLead === other.#timeLead
    );
  }

  /** Each reading is a microsecond later than the last, as commands take time even when the clock stands still. */
  readMicroseconds(): number {
    return Math.floor(this.#now * 1000) + this.#timeLead++;
  }

  /** Takes back the readings of TIME since this was cloned from `earlier`, if nothing else has changed. */
  forgetIdleReadings(earlier: Database): void {
    const lead = this.#timeLead;
    if (lead === earlier.#timeLead) return;
    this.#timeLead = earlier.#timeLead;
    if (this.fingerprint() !== earlier.fingerprint()) this.#timeLead = lead;
  }

  /** Moves the clock, and gives the keys that expired, earliest first. A hash expires with its last field. */
  advance(ms: number): string[] {
    this.#now += ms;
    this.#timeLead = Math.max(0, this.#timeLead - Math.floor(Math.abs(ms) * 1000));
    if (this.#now <= this.#soonest) return [];
    const expired: [string, number][] = [];
    this.#soonest = Infinity;
    for (const [key, slot] of this.#slots) {
      const deadline = Math.min(
        slot.deadline,
        slot.fieldDeadlines ? this.#expireFields(key, slot) : Infinity,
      );
      if (deadline < this.#now) expired.push([key, deadline]);
      else this.#soonest = Math.min(this.#soonest, deadline);
    }
    for (const [key] of expired) this.delete(key);
    return expired.sort((a, b) => a[1] - b[1] || (a[0] < b[0] ? -1 : 1)).map(([key]) => key);
  }

  /** The distinct times from now at which keys or fields vanish, ascending. */
  deadlines(): number[] {
    if (this.#soonest === Infinity) return [];
    const times = new Set<number>();
    for (const slot of this.#slots.values()) {
      for (const deadline of deadlinesOf(slot))
        if (deadline !== Infinity) times.add(deadline + 1 - this.#now);
    }
    return [...times].sort((a, b) => a - b);
  }

  /** The names of all keys, sorted. */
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
      ...(slot.fieldDeadlines && { fieldTtls: this.#fieldTtls(slot.fieldDeadlines) }),
    };
  }

  /** The reverse of `describe`. */
  restore({ key, value, ttl, fieldTtls = [] }: KeyWrite): void {
    if (!value) return void this.delete(key);
    this.put(key, fromValue(value), this.#now + (ttl ?? Infinity));
    for (const [field, left] of fieldTtls) this.setFieldDeadline(key, field, this.#now + left);
  }

  /** The contents as text, with TTLs in place of deadlines. Databases that differ only in the time of day get the same text. */
  fingerprint(): string {
    let print = this.scripts.size ? [...this.scripts].sort().join() : "";
    if (this.#timeLead > 0) print += `+${this.#timeLead}`;
    for (const { ticket, command, deadline } of this.waiters)
      print += `<${ticket} ${Math.max(-1, deadline - this.#now)}${JSON.stringify(command)}`;
    for (const key of this.keys()) {
      const slot = this.#slots.get(key) as Slot;
      slot.print ??= JSON.stringify([key, slot.stored.type, describeSlot(slot).value]);
      print += slot.deadline === Infinity ? slot.print : slot.print + (slot.deadline - this.#now);
      if (slot.fieldDeadlines) print += JSON.stringify(this.#fieldTtls(slot.fieldDeadlines));
    }
    return print;
  }

  /** A copy with every key, field, member and value passed through `rename`. */
  rewrite(rename: (text: string) => string): Database {
    const copy = new Database(this.#now);
    copy.scripts = this.scripts;
    copy.#timeLead = this.#timeLead;
    copy.waiters = this.waiters.map((waiter) => ({
      ...waiter,
      command: waiter.command.map(rename),
      keys: waiter.keys.map(rename),
    }));
    for (const key of this.keys()) {
      const slot = this.#slots.get(key) as Slot;
      copy.put(rename(key), fromValue(describeSlot(slot), rename), slot.deadline);
      for (const [field, deadline] of slot.fieldDeadlines ?? [])
        copy.setFieldDeadline(rename(key), rename(field), deadline);
    }
    return copy;
  }

  /** The entry may be shared with clones, so the caller must not change it. Use `edit` for that. */
  get(key: string): Entry | undefined {
    return this.#slots.get(key);
  }

  /** The database keeps `stored` and may change it, so the caller must not keep it. */
  put(key: string, stored: Stored, deadline: number, fieldDeadlines?: Entry["fieldDeadlines"]): void {
    this.#store(key, {
      stored,
      deadline,
      fieldDeadlines,
      owner: this.#generation,
      value: undefined,
      print: undefined,
    });
  }

  /** The value of an existing key, safe to change in place until the command ends. */
  edit(key: string): Stored {
    const slot = this.#slots.get(key) as Slot;
    const stored = slot.owner === this.#generation ? slot.stored : fromValue(describeSlot(slot));
    this.put(key, stored, slot.deadline, slot.fieldDeadlines);
    return stored;
  }

  setDeadline(key: string, deadline: number): void {
    this.#store(key, { ...(this.#slots.get(key) as Slot), deadline });
  }

  /** Gives whether anything changed. */
  setFieldDeadline(key: string, field: string, deadline: number): boolean {
    const slot = this.#slots.get(key) as Slot;
    if (deadline === Infinity && !slot.fieldDeadlines?.has(field)) return false;
    const deadlines = new Map(slot.fieldDeadlines).set(field, deadline);
    if (deadline === Infinity) deadlines.delete(field);
    this.#store(key, { ...slot, fieldDeadlines: deadlines.size > 0 ? deadlines : undefined });
    return true;
  }

  delete(key: string): boolean {
    return this.#slots.has(key) && this.#ownSlots().delete(key);
  }

  #fieldTtls(deadlines: ReadonlyMap<string, number>): [string, number][] {
    return [...deadlines].map(([field, deadline]): [string, number] => [field, deadline - this.#now]).sort();
  }

  /** Deletes the fields whose time has passed. Gives the hash's next deadline, or its last if no field is left. */
  #expireFields(key: string, { stored, deadline, fieldDeadlines = new Map() }: Slot): number {
    const live = new Map([...fieldDeadlines].filter(([, at]) => at >= this.#now));
    const data = new Map(
      [...(stored.data as Contents["hash"])].filter(
        ([field]) => live.has(field) || !fieldDeadlines.has(field),
      ),
    );
    if (data.size === 0) return [...fieldDeadlines.values()].reduce((a, b) => Math.max(a, b));
    if (live.size < fieldDeadlines.size)
      this.put(key, { type: "hash", data }, deadline, live.size > 0 ? live : undefined);
    return [...live.values()].reduce((a, b) => Math.min(a, b), Infinity);
  }

  #store(key: string, slot: Slot): void {
    this.#ownSlots().set(key, slot);
    this.#soonest = Math.min(this.#soonest, slot.deadline);
    for (const deadline of slot.fieldDeadlines?.values() ?? [])
      this.#soonest = Math.min(this.#soonest, deadline);
  }

  #ownSlots(): Map<string, Slot> {
    if (this.#shared) this.#slots = new Map(this.#slots);
    this.#shared = false;
    return this.#slots;
  }
}
