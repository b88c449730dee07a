// A cursor is a position in the order of the names' hashes. That order does not depend on what else is
// stored, so a name that is present throughout a scan is returned, as Redis promises.
import { ErrorReply, SYNTAX } from "../errors.ts";
import { globMatcher } from "../glob.ts";
import { integer } from "../numbers.ts";
import { toValue } from "../stored.ts";
import { type Family, from } from "./definition.ts";

/** Redis returns a collection up to this size whole, whatever the COUNT. */
const SMALL_COLLECTION = 128;

/** A name's position in the order of a scan: its FNV-1a hash. */
function positionOf(name: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < name.length; i++) hash = Math.imul(hash ^ name.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}

function parseCursor(text: string): number {
  if (!/^[+-]?\d*$/.test(text)) throw new ErrorReply("ERR invalid cursor");
  return Number(text);
}

/** The option by which a scan leaves out values or scores. */
const NAMES_ONLY: Readonly<Record<string, string>> = { hash: "NOVALUES", zset: "NOSCORES" };

function parseOptions(words: readonly string[], of: "keys" | "hash" | "set" | "zset") {
  let [count, glob, type, namesOnly] = [10, "*", "", false];
  for (let i = 0; i < words.length; i++) {
    const option = words[i]?.toUpperCase();
    if (option === NAMES_ONLY[of]) {
      namesOnly = true;
      continue;
    }
    const value = words[++i];
    if (value === undefined) throw SYNTAX;
    if (option === "COUNT") count = integer(value);
    else if (option === "MATCH") glob = value;
    else if (option === "TYPE" && of === "keys") type = value.toLowerCase();
    else throw SYNTAX;
    if (count < 1) throw SYNTAX;
  }
  return { count, type, namesOnly, matches: globMatcher(glob) };
}

function page(names: readonly string[], cursor: number, count: number): [next: string, names: string[]] {
  const positions = Uint32Array.from(names, positionOf);
  const ahead = positions.filter((position) => position >= cursor).sort();
  const last = ahead.length > count ? (ahead[count - 1] as number) : Infinity;
  const inPage = (position = 0) => position >= cursor && position <= last;
  return [last === Infinity ? "0" : String(last + 1), names.filter((_, i) => inPage(positions[i]))];
}

const scanning = (type: "hash" | "set" | "zset") =>
  from(2, (call, key, text, ...words) => {
    const cursor = parseCursor(text);
    call.read(key, type);
    const stored = call.entry(key)?.stored;
    if (!stored) return ["0", []];
    const { count, matches, namesOnly } = parseOptions(words, type);
    const contents = toValue(stored).value as readonly (string | readonly [string, string])[];
    const items = new Map(contents.map((item) => [typeof item === "string" ? item : item[0], item]));
    const [next, names] = page([...items.keys()], cursor, items.size > SMALL_COLLECTION ? count : Infinity);
    return [next, names.filter(matches).flatMap((name) => (namesOnly ? name : (items.get(name) ?? [])))];
  });

export const scans: Family = {
  SCAN: from(1, (call, text, ...words) => {
    const cursor = parseCursor(text);
    const { count, matches, type } = parseOptions(words, "keys");
    const [next, keys] = page(call.keys(), cursor, count);
    return [next, keys.filter((key) => matches(key) && (!type || call.db.get(key)?.stored.type === type))];
  }),
  HSCAN: scanning("hash"),
  SSCAN: scanning("set"),
  ZSCAN: scanning("zset"),
};
