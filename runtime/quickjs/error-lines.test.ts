import { expect, test } from "vitest";
import { explore } from "../../engine/search/explore.ts";
import { sandboxedProgram } from "./program.ts";

/** What the playground would say: why the code is refused, or what a thread threw. */
async function complaintAbout(code) {
  try {
    return (await explore(await sandboxedProgram(code, 1))).violations[0].message;
  } catch (error) {
    return error.message;
  }
}

const HERE = "// here";
const inFunction = (name, body) =>
  `export default {\n  ${name === "thread" ? "" : "thread() {},"}\n  async ${name}({ redis }) {\n    await redis.get("k");\n\n    ${body} ${HERE}\n    await redis.get("k");\n  },\n};`;
const withField = (field) => `const threads = 2;\nexport default {\n  thread() {},\n  ${field}, ${HERE}\n};`;

const MISTAKES = [
  ["a method that does not exist", 'await redis.gte("k");', /not a function|GTE/i],
  ["a command that the model lacks", 'await redis.call("MIGRATE", "k");', /does not support/],
  [
    "such a command in a script",
    "await redis.eval(\"return redis.call('MIGRATE')\", 0);",
    /does not support/,
  ],
  ["a script that never ends", 'await redis.eval("while true do end", 0);', /script was stopped/],
  ["an error from Redis", 'await redis.call("GET");', /wrong number/],
  ["an endless loop", "for (;;);", /loop endless/],
  ["an endless loop that calls", "while (true) Math.abs(1);", /loop endless/],
  ["an endless loop that catches", "try { while (1) {} } catch {}", /loop endless/],
  ["an endless loop of promises", "for (;;) await null;", /loop endless/],
  ["endless recursion", "(function f() { f(); })();", /stack overflow/],
  ["endless recursion of promises", "await (async function f() { await f(); })();", /stack overflow/],
  ["the network", 'await fetch("/");', /no "fetch"/],
  ["a name that does not exist", "balanse + 1;", /balanse/],
  ["a failed assertion", "console.assert(false);", /assert/],
  ["a thrown error", 'throw new Error("no");', /no/],
  ["a thrown string", 'throw "no";', /no/],
];

test("check sees a thread's error without its line", async () => {
  const code = 'export default { thread() { throw "busy" }, outcome: ({ results }) => results[0].value }';
  expect((await explore(await sandboxedProgram(code, 1))).outcomes[0].value).toBe("busy");
});

test("of two nested loops, the endless one is named", async () => {
  const loops = (outer, inner) =>
    inFunction("thread", `for (;${outer};)\n for (let n = 0; ${inner}; n++) {}`);
  expect(await complaintAbout(loops("", "n < 9"))).toMatch(/\(line 6\)$/);
  expect(await complaintAbout(loops("Math.PI", ""))).toMatch(/\(line 7\)$/);
});

test.each([
  ...MISTAKES.flatMap(([what, body, cause]) =>
    // Code that is stopped is slow to test, and is stopped in the same way wherever it is.
    (/endless loop|never ends/.test(what) ? ["thread"] : ["thread", "setup", "check"]).map((name) => [
      `${what} in ${name}`,
      inFunction(name, body),
      cause,
    ]),
  ),
  [
    "an endless loop while loading",
    `let n = 0;\n\nfor (;;) n++; ${HERE}\nexport default {};`,
    /loop endless/,
  ],
  ["an unknown field", withField("chekc: () => null"), /no field "chekc"/],
  ["an unknown method", withField("async teardown() {}"), /no field "teardown"/],
  ["a field of the wrong type", withField('locks: "lock"'), /"locks" must be/],
  ["a parameter that is no number", withField('params: { lease: "1s" }'), /"lease" must be/],
])("%s is given its line", async (_, code, cause) => {
  const line = code.split("\n").findIndex((text) => text.endsWith(HERE)) + 1;
  const complaint = await complaintAbout(code);
  expect(complaint).toMatch(cause);
  expect(complaint).toMatch(new RegExp(`^(?!.*\\(line.*\\(line).* \\(line ${line}\\)$`, "s"));
});
