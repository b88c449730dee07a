import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { explore } from "../../engine/search/explore.ts";
import { virtualProgram } from "../../engine/thread/virtual-program.ts";
import { lessons, loadRunnable, loadSource } from "../../lessons/catalog.ts";
import { sandboxedProgram } from "./program.ts";

const search = async (code, faults) => explore(await sandboxedProgram(code, 2), { faults });
const threadOf = (body, before = "") =>
  `${before}\nexport default {\n  async thread({ redis }) {\n    ${body}\n  },\n  outcome: ({ results }) => results.map((r) => r.value),\n};`;
const outcomes = async (body, before) =>
  (await search(threadOf(body, before))).outcomes.map(({ value }) => value);
const answer = ({ verdict, schedules, outcomes }) => ({ verdict, schedules, outcomes });

test("every lesson's text gives in the sandbox what the lesson gives", async () => {
  for (const { id, challengeVariant } of lessons) {
    const lesson = virtualProgram(await loadRunnable(id, challengeVariant, { threads: 2 }), setImmediate);
    expect(answer(await search(await loadSource(id, challengeVariant))), id).toEqual(
      answer(await explore(lesson)),
    );
  }
});

test("commands carry their lines", async () => {
  const { violations } = await search(
    threadOf('redis.set("a", 1);\n await redis.incr("a");\n throw new Error("no");'),
  );
  expect(violations[0].trace.events.slice(0, 2).map(({ place }) => place.line)).toEqual([4, 5]);
  expect(violations[0].message).toBe("T1 threw: no (line 6)");
});

test.each([
  ["a syntax error", "export default {\n  thread() { let = ; }\n}", /\(line 2\)$/],
  ["a foreign import", '\nimport fs from "node:fs";\nfs.x; export default {}', /only "racelab".*\(line 2\)$/],
  [
    "a missing export",
    'import { bnak } from "racelab/kit";\nexport default bnak',
    /no export "bnak" \(line 1\)/,
  ],
  ["an error while loading", "\n\nnull.x;", /\(line 3\)$/],
  ["no default export", "export const a = 1", /default export must be a scenario/],
  ["an endless loop", threadOf("try { for (;;); } catch {}"), /loop endless/],
  ["an endless loop of promises", threadOf("for (;;) await null;"), /loop endless/],
  [
    "a runaway allocation",
    threadOf("try { const all = []; for (;;) all.push(new ArrayBuffer(1e6)); } catch {}"),
    /128 MB/,
  ],
  ["a failed console.assert", threadOf("console.assert(1 > 2);"), /console.assert failed/],
  [
    "a variable that counts threads in and out",
    threadOf('inside++; await redis.get("k"); inside--;', "let inside = 0;"),
    /in and out .*\(line 4\)$/s,
  ],
  [
    "a check of what threads did to a variable, with no semicolons",
    "export const paid = []\nexport default {\n thread() { let n = 1\n paid.push(n) },\n check: () => paid[1] }",
    /reads memory/,
  ],
  [
    "a check of what threads did to globalThis",
    'export default { thread() { globalThis.n = 1 }, check: () => (globalThis.n ? "set" : null) }',
    /reads memory/,
  ],
  ["the network", threadOf('try { await fetch("/"); } catch {}'), /no "fetch"/],
])("%s is refused with its cause", async (_, code, cause) => {
  await expect(search(code)).rejects.toThrow(cause);
});

test("endless recursion is an error in the thread", async () => {
  expect((await search(threadOf("(function f() { f(); })();"))).violations[0].message).toMatch(
    /stack overflow/,
  );
});

test("threads share neither module state, globals nor prototypes", async () => {
  expect(await outcomes('await redis.get("k"); return ++n;', "let n = 0;")).toEqual([[1, 1]]);
  expect(await outcomes("globalThis.n = (globalThis.n ?? 0) + 1; return globalThis.n;")).toEqual([[1, 1]]);
  for (const holder of [
    "Array.prototype",
    "JSON",
    "bank",
    'Function("return this")()',
    "[].values().__proto__",
  ]) {
    const body = `try { ${holder}.n = (${holder}.n ?? 0) + 1; } catch {} return ${holder}.n ?? 0;`;
    expect(await outcomes(body, 'import { bank } from "racelab/kit"; bank;'), holder).toEqual([[0, 0]]);
  }
});

test("an error class can still name itself", async () => {
  const before = 'class Busy extends Error { constructor() { super("busy"); this.name = "Busy"; } }';
  expect(await outcomes("return String(new Busy());", before)).toEqual([["Busy: busy", "Busy: busy"]]);
});
