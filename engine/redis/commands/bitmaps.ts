// The commands that treat a string as an array of bytes or of bits.
import type { Answer } from "../answer.ts";
import { fromBytes, toBytes } from "../bytes.ts";
import type { Call } from "../call.ts";
import { ErrorReply, SYNTAX, UnsupportedCommandError } from "../errors.ts";
import { atLeast, int64, integer } from "../numbers.ts";
import { exactly, type Family, from } from "./definition.ts";
import { storeKeepingTtl } from "./strings.ts";

/** Every state of a search holds a copy of the string, so one far offset would fill the memory. */
const MAX_PADDED_BYTES = 2 ** 20;
const BAD_OFFSET = "ERR bit offset is not an integer or out of range";

const bytesAt = (call: Call, key: string) => toBytes(call.read(key, "string") ?? "");
const bitAt = (bytes: Uint8Array, bit: number) => ((bytes[bit >>> 3] ?? 0) >> (7 - (bit % 8))) & 1;

function putBit(bytes: Uint8Array, bit: number, value: number): void {
  if (bitAt(bytes, bit) !== value) bytes[bit >>> 3] = (bytes[bit >>> 3] ?? 0) ^ (0x80 >> (bit % 8));
}

function padded(bytes: Uint8Array, length: number): Uint8Array {
  if (length <= bytes.length) return bytes;
  if (length > MAX_PADDED_BYTES) throw new UnsupportedCommandError("padding a string to more than 1 MiB");
  const longer = new Uint8Array(length);
  longer.set(bytes);
  return longer;
}

function bitOffset(text: string, unit = 1): number {
  const offset = atLeast(0, text, BAD_OFFSET) * unit;
  if (offset >= 2 ** 32) throw new ErrorReply(BAD_OFFSET);
  return offset;
}

/** Unlike a list's range, one that ends before the start of the string still holds the first element. */
function clamped(start: number, end: number, length: number): [number, number] {
  const fromFront = (index: number) => Math.max(0, index < 0 ? length + index : index);
  return [fromFront(start), Math.min(length - 1, fromFront(end))];
}

/** The first and last bit of a range that is given in bytes or in bits. */
function bitRange(bytes: Uint8Array, [start = "0", end = "-1", unit = "BYTE", ...rest]: readonly string[]) {
  if (rest.length > 0) throw SYNTAX;
  const given = [integer(start), integer(end)] as const;
  if (!/^(BYTE|BIT)$/i.test(unit)) throw SYNTAX;
  const size = unit.toUpperCase() === "BIT" ? 1 : 8;
  const [first, last] = clamped(...given, (bytes.length * 8) / size);
  return {
    first: first * size,
    last: last * size + size - 1,
    backwards: given[1] < 0 && given[0] < 0 && given[0] > given[1],
  };
}

const BITWISE: Readonly<Record<string, (first: number, ...others: number[]) => number>> = {
  AND: (...all) => all.reduce((a, b) => a & b),
  OR: (...all) => all.reduce((a, b) => a | b),
  XOR: (...all) => all.reduce((a, b) => a ^ b),
  NOT: (byte) => ~byte,
};

interface Field {
  readonly action: string;
  readonly signed: boolean;
  readonly bits: number;
  readonly offset: number;
  readonly operand: bigint;
  readonly overflow: string;
}

function parseFields(words: readonly string[]): Field[] {
  const fields: Field[] = [];
  let overflow = "WRAP";
  for (let at = 0; at < words.length; ) {
    const action = words[at]?.toUpperCase() ?? "";
    const length = { OVERFLOW: 2, GET: 3, SET: 4, INCRBY: 4 }[action] ?? Infinity;
    if (at + length > words.length) throw SYNTAX;
    const [, type = "", place = "", operand = "0"] = words.slice(at, at + length);
    at += length;
    if (action === "OVERFLOW") {
      overflow = type.toUpperCase();
      if (!/^(WRAP|SAT|FAIL)$/.test(overflow)) throw new ErrorReply("ERR Invalid OVERFLOW type specified");
      continue;
    }
    const [signed, bits] = [type.startsWith("i"), Number(/^[iu]([1-9]\d?)$/.exec(type)?.[1])];
    if (!(bits <= (signed ? 64 : 63))) {
      throw new ErrorReply(
        "ERR Invalid bitfield type. Use something like i16 u8. Note that u64 is not supported but i64 is.",
      );
    }
    const offset = place.startsWith("#") ? bitOffset(place.slice(1), bits) : bitOffset(place);
    fields.push({ action, signed, bits, offset, operand: int64(operand), overflow });
  }
  return fields;
}

function applyField(bytes: Uint8Array, { action, signed, bits, offset, operand, overflow }: Field): Answer {
  const wrap = (value: bigint) => (signed ? BigInt.asIntN(bits, value) : BigInt.asUintN(bits, value));
  let old = 0n;
  for (let bit = 0; bit < bits; bit++) old = (old << 1n) | BigInt(bitAt(bytes, offset + bit));
  if (action === "GET") return wrap(old);
  const wanted = action === "INCRBY" ? wrap(old) + operand : signed ? operand : BigInt.asUintN(64, operand);
  const highest = (1n << BigInt(signed ? bits - 1 : bits)) - 1n;
  const fits = wrap(wanted) === wanted;
  if (!fits && overflow === "FAIL") return null;
  const value = wrap(fits || overflow === "WRAP" ? wanted : wanted > 0n ? highest : highest + 1n);
  for (let bit = 0; bit < bits; bit++)
    putBit(bytes, offset + bit, Number((value >> BigInt(bits - 1 - bit)) & 1n));
  return action === "SET" ? wrap(old) : value;
}

const bitfield = (readOnly: boolean) =>
  from(1, (call, key, ...words) => {
    const fields = parseFields(words);
    const end = Math.max(
      0,
      ...fields.map(({ action, offset, bits }) => (action === "GET" ? 0 : offset + bits)),
    );
    if (readOnly && end > 0) throw new ErrorReply("ERR BITFIELD_RO only supports the GET subcommand");
    const bytes = padded(bytesAt(call, key), Math.ceil(end / 8));
    const answers = fields.map((field) => applyField(bytes, field));
    if (end > 0) storeIfChanged(call, key, bytes);
    return answers;
  });

/** Redis tells a WATCH nothing of a write of bits that changes none. */
function storeIfChanged(call: Call, key: string, bytes: Uint8Array): void {
  const text = fromBytes(bytes);
  if (text !== call.read(key, "string")) storeKeepingTtl(call, key, text);
}

export const bitmaps: Family = {
  GETRANGE: exactly(3, (call, key, from, to) => {
    const [start, end] = [integer(from), integer(to)];
    const bytes = bytesAt(call, key);
    const [first, last] = clamped(start, end, bytes.length);
    return start < 0 && start > end ? "" : fromBytes(bytes.subarray(first, last + 1));
  }),
  SETRANGE: exactly(3, (call, key, at, text) => {
    const offset = integer(at);
    if (offset < 0) throw new ErrorReply("ERR offset is out of range");
    const [old, patch] = [bytesAt(call, key), toBytes(text)];
    if (patch.length === 0) return old.length;
    const bytes = padded(old, offset + patch.length);
    bytes.set(patch, offset);
    storeKeepingTtl(call, key, fromBytes(bytes));
    return bytes.length;
  }),
  GETBIT: exactly(2, (call, key, at) => {
    const offset = bitOffset(at);
    return bitAt(bytesAt(call, key), offset);
  }),
  SETBIT: exactly(3, (call, key, at, value) => {
    const offset = bitOffset(at);
    if (value !== "0" && value !== "1") throw new ErrorReply("ERR bit is not an integer or out of range");
    const bytes = padded(bytesAt(call, key), (offset >>> 3) + 1);
    const old = bitAt(bytes, offset);
    putBit(bytes, offset, Number(value));
    storeIfChanged(call, key, bytes);
    return old;
  }),
  BITCOUNT: from(1, (call, key, ...range) => {
    if (!call.entry(key)) return 0;
    const bytes = bytesAt(call, key);
    const { first, last, backwards } = bitRange(bytes, range);
    let count = 0;
    for (let bit = first; bit <= last && !backwards; bit++) count += bitAt(bytes, bit);
    return count;
  }),
  BITPOS: from(2, (call, key, value, ...range) => {
    const wanted = integer(value);
    if (wanted !== 0 && wanted !== 1) throw new ErrorReply("ERR The bit argument must be 1 or 0.");
    if (!call.entry(key)) return wanted ? -1 : 0;
    const bytes = bytesAt(call, key);
    const { first, last } = bitRange(bytes, range);
    for (let bit = first; bit <= last; bit++) if (bitAt(bytes, bit) === wanted) return bit;
    // Without an end, the string counts as followed by zeros.
    return wanted === 0 && range.length < 2 && first <= last ? last + 1 : -1;
  }),
  BITOP: from(3, (call, word, target, ...keys) => {
    const name = word.toUpperCase();
    if (/^(DIFF1?|ANDOR|ONE)$/.test(name)) throw new UnsupportedCommandError(`BITOP ${name}`);
    const operation = BITWISE[name];
    if (!operation) throw SYNTAX;
    if (name === "NOT" && keys.length > 1)
      throw new ErrorReply("ERR BITOP NOT must be called with a single source key.");
    const [first = new Uint8Array(), ...others] = keys.map((key) => bytesAt(call, key));
    const length = Math.max(first.length, ...others.map((bytes) => bytes.length));
    const result = Uint8Array.from({ length }, (_, at) =>
      operation(first[at] ?? 0, ...others.map((bytes) => bytes[at] ?? 0)),
    );
    if (length === 0) call.delete(target);
    else call.put(target, { type: "string", data: fromBytes(result) });
    return length;
  }),
  BITFIELD: bitfield(false),
  BITFIELD_RO: bitfield(true),
};
