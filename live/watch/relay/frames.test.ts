import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeFrame, encodeFrame, FrameSplitter, Spans } from "./frames.ts";
import { TrafficLog } from "./traffic-log.ts";

const REPLIES = [
  ["+OK\r\n", "OK"],
  ["-ERR 12\r\n", { error: "ERR 12" }],
  [":-5\r\n", -5],
  ["$-1\r\n", null],
  ["*-1\r\n", null],
  ["_\r\n", null],
  ["$0\r\n\r\n", ""],
  ["$4\r\n\r\n*1\r\n", "\r\n*1"],
  ["*0\r\n", []],
  ["%1\r\n+a\r\n~2\r\n,1.5\r\n#t\r\n", ["a", ["1.5", 1]]],
  ["=6\r\ntxt:hi\r\n", "hi"],
  ["!3\r\nERR\r\n", { error: "ERR" }],
  ["|1\r\n+ttl\r\n:1\r\n*1\r\n(12\r\n", ["12"]],
] as const;

test("finds and decodes every type of reply, however the bytes are cut", () => {
  const cases = fc.array(fc.constantFrom(...REPLIES));
  const property = fc.property(cases, fc.integer({ min: 1, max: 20 }), (replies, size) => {
    const bytes = Buffer.from(replies.map(([text]) => text).join(""));
    const found = [];
    const splitter = new FrameSplitter("server", (buffer, start, end) =>
      found.push([buffer.toString("latin1", start, end), decodeFrame(buffer, start)]),
    );
    for (let at = 0; at < bytes.length; at += size) splitter.push(bytes.subarray(at, at + size));
    expect(found).toEqual(replies);
  });
  fc.assert(property, { seed: 1 });
});

test("abridges a long value, so that equal ones stay equal and others do not", () => {
  const [one, same, other] = ["a", "a", "b"].map((last) =>
    decodeFrame(encodeFrame("x".repeat(100_000) + last), 0),
  );
  expect(one).toMatch(/^x{32}… \(100001 bytes/);
  expect([one === same, one === other]).toEqual([true, false]);
});

test("the log keeps its latest entries whole, with no gap, as it wraps", () => {
  const property = fc.property(
    fc.array(fc.integer({ min: 0, max: 60 }), { minLength: 1, size: "medium" }),
    (sizes) => {
      const log = new TrafficLog(100, 8);
      for (const [at, size] of sizes.entries())
        log.add({ kind: "commands" }, 1, new Spans().add(Buffer.alloc(size, at)), new Spans());
      expect(log.keptFrom).toBeLessThanOrEqual(sizes.length);
      for (let at = log.oldest; at < log.next; at++)
        expect(log.at(at)).toMatchObject({ first: at + 1, sent: Buffer.alloc(sizes[at], at) });
    },
  );
  fc.assert(property, { seed: 1 });
});
