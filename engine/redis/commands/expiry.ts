import type { Call } from "../call.ts";
import { ErrorReply } from "../errors.ts";
import { fitsInt64, int64 } from "../numbers.ts";
import { exactly, type Family, from } from "./definition.ts";

/** The four ways to state a deadline, by their names as options of SET. */
export type TimeForm = "EX" | "PX" | "EXAT" | "PXAT";

export const isTimeForm = (word: string): word is TimeForm => /^[EP]X(AT)?$/.test(word);

const invalidTime = (name: string) => new ErrorReply(`ERR invalid expire time in '${name}' command`);

function anyDeadline(call: Call, name: string, form: TimeForm, time: string): number {
  const absolute = form.endsWith("AT");
  const ms = int64(time) * (form.startsWith("E") ? 1000n : 1n);
  const since = absolute ? 0 : call.db.now;
  if (!fitsInt64(ms) || !fitsInt64(ms + BigInt(Math.floor(since)))) throw invalidTime(name);
  call.readClock ||= absolute;
  return since + Number(ms);
}

/** Unlike EXPIRE, the string commands take only positive times. */
export function positiveDeadline(call: Call, name: string, form: TimeForm, time: string): number {
  if (int64(time) <= 0n) throw invalidTime(name);
  return anyDeadline(call, name, form, time);
}

function conditionsOf(words: readonly string[]): Set<string> {
  const unknown = words.find((word) => !/^(NX|XX|GT|LT)$/i.test(word));
  if (unknown !== undefined) throw new ErrorReply(`ERR Unsupported option ${unknown}`);
  const conditions = new Set(words.map((word) => word.toUpperCase()));
  if (conditions.has("NX") && conditions.size > 1) {
    throw new ErrorReply("ERR NX and XX, GT or LT options at the same time are not compatible");
  }
  if (conditions.has("GT") && conditions.has("LT")) {
    throw new ErrorReply("ERR GT and LT options at the same time are not compatible");
  }
  return conditions;
}

const expire = (name: string, form: TimeForm) =>
  from(2, (call, key, time, ...words) => {
    const only = conditionsOf(words);
    const deadline = anyDeadline(call, name, form, time);
    const old = call.entry(key)?.deadline;
    if (old === undefined) return 0;
    call.readTtl ||= only.has("GT") || only.has("LT");
    if (only.has(old === Infinity ? "XX" : "NX")) return 0;
    if ((only.has("GT") && deadline <= old) || (only.has("LT") && deadline >= old)) return 0;
    call.expire(key, deadline);
    return 1;
  });

const timeLeft = (unit: number, absolute: boolean) =>
  exactly(1, (call, key) => {
    const deadline = call.entry(key)?.deadline;
    if (deadline === undefined) return -2;
    if (deadline === Infinity) return -1;
    call[absolute ? "readClock" : "readTtl"] = true;
    return Math.round((deadline - (absolute ? 0 : call.db.now)) / unit);
  });

export function persist(call: Call, key: string): number {
  if ((call.entry(key)?.deadline ?? Infinity) === Infinity) return 0;
  call.expire(key, Infinity);
  return 1;
}

export const expiry: Family = {
  EXPIRE: expire("expire", "EX"),
  PEXPIRE: expire("pexpire", "PX"),
  EXPIREAT: expire("expireat", "EXAT"),
  PEXPIREAT: expire("pexpireat", "PXAT"),
  TTL: timeLeft(1000, false),
  PTTL: timeLeft(1, false),
  EXPIRETIME: timeLeft(1000, true),
  PEXPIRETIME: timeLeft(1, true),
  PERSIST: exactly(1, persist),
  TIME: exactly(0, (call) => {
    call.readClock = true;
    call.microseconds ??= call.db.readMicroseconds();
    return [String(Math.floor(call.microseconds / 1e6)), String(call.microseconds % 1e6)];
  }),
};
