import { type Answer, OK } from "../answer.ts";
import { byteLength, concatBytes } from "../bytes.ts";
import type { Call } from "../call.ts";
import { ErrorReply, SYNTAX, UnsupportedCommandError, wrongArity } from "../errors.ts";
import { addLongDoubles } from "../long-double.ts";
import { addInt64, fitsInt64, int64 } from "../numbers.ts";
import { exactly, type Family, from, pairsOf } from "./definition.ts";
import { isTimeForm, persist, positiveDeadline, type TimeForm } from "./expiry.ts";

const get = (call: Call, key: string) => call.read(key, "string") ?? null;

function store(call: Call, key: string, data: string, deadline?: number): void {
  call.put(key, { type: "string", data }, deadline);
}

export function storeKeepingTtl(call: Call, key: string, data: string): string {
  store(call, key, data, call.db.get(key)?.deadline);
  return data;
}

/** SET takes at most one of these. */
const CONDITIONS = ["NX", "XX", "IFEQ", "IFNE"];

/** Parses the options of SET and GETEX: any of `allowed`, and at most one way to treat the TTL. */
function optionsOf(call: Call, name: string, words: readonly string[], allowed: readonly string[]) {
  const given = new Map<string, string>();
  for (let i = 0; i < words.length; i++) {
    const word = words[i]?.toUpperCase() ?? "";
    refuseDigest(name, word);
    const value = isTimeForm(word) || word.startsWith("IF") ? words[++i] : "";
    if (value === undefined || !(isTimeForm(word) || allowed.includes(word))) throw SYNTAX;
    given.set(word, value);
  }
  const conditions = CONDITIONS.filter((word) => given.has(word));
  const [ttl = "", ...others] = [...given.keys()].filter(
    (word) => word !== "GET" && !conditions.includes(word),
  );
  if (others.length > 0 || (given.has("NX") && given.has("XX"))) throw SYNTAX;
  if (conditions.length > 1)
    throw new UnsupportedCommandError(`SET … ${conditions.join(" ")}`, "releases differ on it");
  const deadline = () =>
    isTimeForm(ttl) ? positiveDeadline(call, name, ttl, given.get(ttl) ?? "") : undefined;
  return { given, condition: conditions[0], deadline };
}

function refuseDigest(name: string, option: string): void {
  if (option === "IFDEQ" || option === "IFDNE")
    throw new UnsupportedCommandError(`${name.toUpperCase()} … ${option}`);
}

function isMet(call: Call, key: string, condition: string, operand: string | undefined): boolean {
  if (condition === "NX" || condition === "XX") return !call.entry(key) === (condition === "NX");
  return (get(call, key) === operand) === (condition === "IFEQ");
}

function set(call: Call, key: string, value: string, ...words: string[]): Answer {
  const { given, condition, ...options } = optionsOf(call, "set", words, [...CONDITIONS, "GET", "KEEPTTL"]);
  const deadline = options.deadline();
  const old = given.has("GET") ? get(call, key) : undefined;
  if (condition && !isMet(call, key, condition, given.get(condition))) return old ?? null;
  if (given.has("KEEPTTL")) storeKeepingTtl(call, key, value);
  else store(call, key, value, deadline);
  return old === undefined ? OK : old;
}

function deleteIf(call: Call, key: string, ...words: string[]): number {
  if (words.length !== 0 && words.length !== 2) throw wrongArity("delex");
  const condition = words[0]?.toUpperCase();
  if (condition === undefined || !call.entry(key)) return Number(call.delete(key));
  refuseDigest("DELEX", condition);
  if (condition !== "IFEQ" && condition !== "IFNE")
    throw new ErrorReply("ERR Invalid condition. Use IFEQ, IFNE, IFDEQ, or IFDNE");
  return Number(isMet(call, key, condition, words[1]) && call.delete(key));
}

const setWithTtl = (name: string, form: TimeForm) =>
  exactly(3, (call, key, time, value) => {
    store(call, key, value, positiveDeadline(call, name, form, time));
    return OK;
  });

function setAllIfNew(call: Call, ...args: string[]): number {
  const pairs = pairsOf("msetnx", args);
  if (pairs.some(([key]) => call.entry(key))) return 0;
  for (const [key, value] of pairs) store(call, key, value);
  return 1;
}

function increment(call: Call, key: string, by: bigint): bigint {
  const sum = addInt64(int64(get(call, key) ?? "0"), by);
  storeKeepingTtl(call, key, String(sum));
  return sum;
}

export const strings: Family = {
  GET: exactly(1, get),
  SET: from(2, set),
  SETNX: exactly(2, setAllIfNew),
  SETEX: setWithTtl("setex", "EX"),
  PSETEX: setWithTtl("psetex", "PX"),
  GETSET: exactly(2, (call, key, value) => set(call, key, value, "GET")),
  GETDEL: exactly(1, (call, key) => {
    const value = get(call, key);
    call.delete(key);
    return value;
  }),
  DELEX: from(1, deleteIf),
  DELIFEQ: exactly(2, (call, key, value) => deleteIf(call, key, "IFEQ", value)),
  GETEX: from(1, (call, key, ...words) => {
    const options = optionsOf(call, "getex", words, ["PERSIST"]);
    const value = get(call, key);
    if (value === null) return null;
    const deadline = options.deadline();
    if (deadline !== undefined) call.expire(key, deadline);
    if (options.given.has("PERSIST")) persist(call, key);
    return value;
  }),
  MGET: from(1, (call, ...keys) =>
    keys.map((key) => (call.entry(key)?.stored.type === "string" ? get(call, key) : null)),
  ),
  MSET: from(2, (call, ...args) => {
    for (const [key, value] of pairsOf("mset", args)) store(call, key, value);
    return OK;
  }),
  MSETNX: from(2, setAllIfNew),
  INCR: exactly(1, (call, key) => increment(call, key, 1n)),
  DECR: exactly(1, (call, key) => increment(call, key, -1n)),
  INCRBY: exactly(2, (call, key, by) => increment(call, key, int64(by))),
  DECRBY: exactly(2, (call, key, by) => {
    if (!fitsInt64(-int64(by))) throw new ErrorReply("ERR decrement would overflow");
    return increment(call, key, -int64(by));
  }),
  INCRBYFLOAT: exactly(2, (call, key, by) =>
    storeKeepingTtl(call, key, addLongDoubles(get(call, key) ?? "0", by)),
  ),
  APPEND: exactly(2, (call, key, tail) =>
    byteLength(storeKeepingTtl(call, key, concatBytes(get(call, key) ?? "", tail))),
  ),
  STRLEN: exactly(1, (call, key) => byteLength(get(call, key) ?? "")),
};
