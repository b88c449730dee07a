import fc from "fast-check";
import { expect, test } from "vitest";
import { byteLength, compareBytes, concatBytes, fromBytes, toBytes } from "./bytes.ts";
import { readable } from "./readable.ts";

/** Whole characters, pieces of them, and bytes at the edges of what UTF-8 allows. */
const bytes = fc
  .array(
    fc.oneof(
      fc
        .constantFrom("a", "é", "锁", "😀", "\ufffd", "\ufeff", "\u{10480}")
        .map((text) => [...Buffer.from(text)]),
      fc
        .constantFrom(0, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0, 0xc3, 0xe0, 0xed, 0xf0, 0xf4, 0xff)
        .map((byte) => [byte]),
    ),
  )
  .map((parts) => Buffer.from(parts.flat()));

test("any bytes survive a string and JSON, and are measured, joined and ordered as bytes", () => {
  const property = fc.property(bytes, bytes, (first, second) => {
    const [a, b] = JSON.parse(Buffer.from(JSON.stringify([first, second].map(fromBytes))).toString());
    expect(Buffer.from(toBytes(a))).toEqual(first);
    expect(byteLength(a)).toBe(first.length);
    expect(concatBytes(a, b)).toBe(fromBytes(Buffer.concat([first, second])));
    expect(Math.sign(compareBytes(a, b))).toBe(Buffer.compare(first, second));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test.each([
  ["e99481f09f9880", "锁😀"],
  ["61ff000a", "a\\xff\\x00\n"],
  ["aced00057400046c6f636b", "lock"],
])("the bytes %s are shown as %j", (hex, shown) => {
  expect(readable(fromBytes(Buffer.from(hex, "hex")))).toBe(shown);
});
