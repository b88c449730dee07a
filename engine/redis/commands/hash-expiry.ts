// A TTL for single fields of a hash, from Redis 7.4 and Valkey 9. Each command answers with a code for each field.
import type { Call } from "../call.ts";
import { ErrorReply } from "../errors.ts";
import { atLeast, integer } from "../numbers.ts";
import { type Family, from } from "./definition.ts";
import type { TimeForm } from "./expiry.ts";
import { deleteFields } from "./hashes.ts";

const NO_FIELD = -2;
const NO_TTL = -1;
const [UNCHANGED, CHANGED, DELETED] = [0, 1, 2];
const LATEST_DEADLINE = 2 ** 48 - 1;

function fieldsOf([keyword = "", count = "", ...fields]: readonly string[]): string[] {
  if (keyword.toUpperCase() !== "FIELDS")
    throw new ErrorReply("ERR Mandatory argument FIELDS is missing or not at the right position");
  if (atLeast(1, count, "ERR Parameter `numFields` should be greater than 0") !== fields.length)
    throw new ErrorReply("ERR The `numfields` parameter must match the number of arguments");
  return fields;
}

/** Undefined if there is no such field, and Infinity if it never expires. */
function deadlineOf(call: Call, key: string, field: string): number | undefined {
  if (!call.read(key, "hash")?.has(field)) return undefined;
  return call.entry(key)?.fieldDeadlines?.get(field) ?? Infinity;
}

const expire = (name: string, form: TimeForm) =>
  from(5, (call, key, time, ...words) => {
    call.read(key, "hash");
    const absolute = form.endsWith("AT");
    const deadline = integer(time) * (form.startsWith("E") ? 1000 : 1) + (absolute ? 0 : call.db.now);
    if (integer(time) < 0) throw new ErrorReply("ERR invalid expire time, must be >= 0");
    if (deadline > LATEST_DEADLINE) throw new ErrorReply(`ERR invalid expire time in '${name}' command`);
    // From Redis 8.4, the condition may also follow the fields.
    const conditionAt = [0, 2 + Number(words[1])].find((at) => /^(NX|XX|GT|LT)$/i.test(words[at] ?? ""));
    const condition = conditionAt === undefined ? "" : (words.splice(conditionAt, 1)[0]?.toUpperCase() ?? "");
    call.readClock ||= absolute;
    call.readTtl ||= condition === "GT" || condition === "LT";
    return fieldsOf(words).map((field) => {
      const old = deadlineOf(call, key, field);
      if (old === undefined) return NO_FIELD;
      if (condition === (old === Infinity ? "XX" : "NX")) return UNCHANGED;
      if ((condition === "GT" && deadline <= old) || (condition === "LT" && deadline >= old))
        return UNCHANGED;
      if (deadline <= call.db.now) return deleteFields(call, key, field) && DELETED;
      call.expireField(key, field, deadline);
      return CHANGED;
    });
  });

const timeLeft = (unit: number, absolute: boolean) =>
  from(4, (call, key, ...words) =>
    fieldsOf(words).map((field) => {
      const deadline = deadlineOf(call, key, field);
      if (deadline === undefined) return NO_FIELD;
      if (deadline === Infinity) return NO_TTL;
      call[absolute ? "readClock" : "readTtl"] = true;
      return Math.ceil((deadline - (absolute ? 0 : call.db.now)) / unit);
    }),
  );

export const hashExpiry: Family = {
  HEXPIRE: expire("hexpire", "EX"),
  HPEXPIRE: expire("hpexpire", "PX"),
  HEXPIREAT: expire("hexpireat", "EXAT"),
  HPEXPIREAT: expire("hpexpireat", "PXAT"),
  HTTL: timeLeft(1000, false),
  HPTTL: timeLeft(1, false),
  HEXPIRETIME: timeLeft(1000, true),
  HPEXPIRETIME: timeLeft(1, true),
  HPERSIST: from(4, (call, key, ...words) =>
    fieldsOf(words).map((field) => {
      const deadline = deadlineOf(call, key, field);
      if (deadline === undefined) return NO_FIELD;
      if (deadline === Infinity) return NO_TTL;
      call.expireField(key, field, Infinity);
      return CHANGED;
    }),
  ),
};
