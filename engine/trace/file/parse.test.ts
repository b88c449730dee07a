import fc from "fast-check";
import { expect, test } from "vitest";
import { narrator } from "../analysis/narrator.ts";
import { TraceFileError } from "./error.ts";
import saved from "./fixtures/paused-lock.v1.trace.json?raw";
import { MAX_CONTAINERS, MAX_TRACE_BYTES } from "./limits.ts";
import { parseTrace } from "./parse.ts";
import { serialiseTrace, traceFileName } from "./save.ts";

const trace = JSON.parse(saved);
const changed = (change) => {
  const copy = structuredClone(trace);
  change(copy);
  return JSON.stringify(copy);
};
const search = (violations) => JSON.stringify({ verdict: "broken", bounds: {}, violations });

test("a version 1 file opens, and is explained", () => {
  expect(narrator(parseTrace(saved), "en").headline()).toBe("1 of 2 deductions lost");
  expect(JSON.parse(serialiseTrace(parseTrace(saved)))).toEqual(trace);
});

test.each([
  ["a byte order mark and CRLF", `\uFEFF${saved.replaceAll("\n", "\r\n")}`],
  ["other indentation", JSON.stringify(trace, null, "\t")],
  ["the output of a search around it", search([{ property: "check", trace }])],
  ["one violation of that output around it", JSON.stringify({ property: "check", trace })],
])("%s makes no difference", (_, text) => {
  expect(parseTrace(text)).toEqual(trace);
});

test.each([
  ["is empty", () => " \n"],
  ["not valid JSON", () => saved.slice(0, 900)],
  ["not UTF-8", () => Buffer.from(saved, "utf16le").toString()],
  ["not a Racelab trace", () => '{"name": "racelab"}'],
  ["found no violation", () => search([])],
  ["“run --json”", () => JSON.stringify({ verdict: "holds", backend: "builtin", events: [] })],
  ["format version 2", () => changed((copy) => Object.assign(copy, { version: 2, events: "new" }))],
  ["events[1].command: the value is missing", () => changed((copy) => delete copy.events[1].command)],
  ["events[1]: it refers to a thread", () => changed((copy) => Object.assign(copy.events[1], { thread: 2 }))],
  ["events[1]: it refers to a node", () => changed((copy) => Object.assign(copy.events[1], { node: 1 }))],
  [
    "violations[0]: it refers to an event",
    () => changed((copy) => Object.assign(copy.violations[0], { seq: 99 })),
  ],
  ["missing or out of order", () => changed((copy) => copy.events.splice(3, 1))],
  ["1 result for 2 threads", () => changed((copy) => copy.ending.results.pop())],
  [
    "says “holds”, but its events show “broken”",
    () => changed((copy) => Object.assign(copy, { verdict: "holds" })),
  ],
  ["10,000 threads", () => changed((copy) => Object.assign(copy.subject, { threads: 1e9 }))],
  [
    "7 violations",
    () => changed((copy) => Object.assign(copy, { violations: Array(8).fill(copy.violations[0]) })),
  ],
  ["larger than 64 MB", () => " ".repeat(MAX_TRACE_BYTES + 1)],
  ["levels deep", () => "[".repeat(100_000)],
  ["arrays and objects", () => `[${"[],".repeat(MAX_CONTAINERS)}0]`],
])("a bad file is refused with the cause: %s", (cause, text) => {
  expect(() => parseTrace(text())).toThrow(cause);
});

test("brackets and quotes inside strings are not nesting", () => {
  const backend = `\\"${"[".repeat(100)}`;
  expect(parseTrace(changed((copy) => Object.assign(copy, { backend }))).backend).toBe(backend);
});

test("the cause is also given in Chinese", () => {
  expect(new TraceFileError("newer", { version: 2, known: 1 }).inLanguage("zh")).toContain("版本是 2");
});

test("a file with any values replaced is refused with a cause, or opens and can be explained", () => {
  const placesIn = (value) =>
    typeof value === "object" && value
      ? Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])])
      : [];
  const replacement = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.nat(20),
    fc.string(),
    fc.constant(undefined),
  );
  let opened = 0;
  const property = fc.property(
    fc.array(fc.tuple(fc.noBias(fc.nat()), replacement), { minLength: 1, maxLength: 2 }),
    (edits) => {
      const text = changed((copy) => {
        const places = placesIn(copy);
        for (const [index, value] of edits) Reflect.set(...places[index % places.length], value);
      });
      try {
        const words = narrator(parseTrace(text), "en");
        expect(
          [words.headline(), words.summary(), ...words.story().map((row) => row.text)].join(),
        ).not.toContain("[object");
        opened++;
      } catch (error) {
        if (!(error instanceof TraceFileError)) throw error;
      }
    },
  );
  fc.assert(property, { seed: 7, numRuns: 2000 });
  expect(opened).toBeGreaterThan(100);
});

test("a file is named after its scenario, safely", () => {
  expect(traceFileName(trace, "svg")).toBe("set-nx-lock-default.trace.svg");
  const origin = { kind: "file", name: "..\\我的 锁/a b?.race.ts" };
  expect(traceFileName({ subject: { origin } })).toBe("a-b-race.trace.json");
});
