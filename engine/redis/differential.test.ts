import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { NOT_IN_SCRIPTS, WRITES } from "./commands/restrictions.ts";
import { COMMANDS } from "./commands/table.ts";
import { Database } from "./database.ts";
import { commandName, execute } from "./execute.ts";
import { openComparison } from "./fixtures/comparison.ts";
import { numberScripts } from "./fixtures/number-scripts.ts";
import {
  DRAWS,
  NEWER,
  REFUSED,
  SCRIPTS,
  SCRIPTS_OF_7_0,
  SCRIPTS_SINCE_7_2,
  STREAMS,
  TEMPLATES,
  WORDS,
} from "./fixtures/templates.ts";
import { NEW_SESSION } from "./session.ts";

const { db, both, ask, play, speak, letExpire, expectAgreement, compared, isModelledRelease } =
  await openComparison();
const scripts = [...SCRIPTS, ...(isModelledRelease ? SCRIPTS_OF_7_0 : SCRIPTS_SINCE_7_2)];
const SEEDS = Number(process.env.DIFFERENTIAL_SEEDS ?? 2);
const seeds = Array.from({ length: SEEDS }, (_, index) => index + 1);

const asObject = (list) =>
  Object.fromEntries(list.flatMap((name, at) => (at % 2 ? [] : [[name, list[at + 1]]])));
const optionsIn = (documented = []) =>
  documented
    .map(asObject)
    .flatMap((argument) => [argument.token ?? [], optionsIn(argument.arguments)].flat());

/** For each of the model's commands that this server has: its options, by COMMAND DOCS, and its flags. */
const served = new Map();
for (const name of COMMANDS.keys()) {
  const fullName = name.replace(" ", "|");
  const [[, docs], [info]] = [await ask("COMMAND", "DOCS", fullName), await ask("COMMAND", "INFO", fullName)];
  if (docs) served.set(name, { options: optionsIn(asObject(docs).arguments), flags: info[2] });
}

/** Whether this server has the template's command, and the options that it spells out. */
function isServed(template) {
  const words = template.split(" ");
  const name = commandName(words);
  const known = [...name.split(" "), ...(served.get(name)?.options ?? [])];
  return served.has(name) && words.every((word) => !/^[A-Z]{2,}$/.test(word) || known.includes(word));
}
const templates = [...TEMPLATES, ...NEWER.filter(isServed)];

function drawing(seed) {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 60_000 });
  const pick = (choices) => choices[numbers.pop() % choices.length];
  const word = (name) => {
    if (!/^[ep]x(at)?$/.test(name)) return WORDS[name] ? pick(WORDS[name]) : name;
    const ms = numbers.length * 1e6 + (name.endsWith("at") ? db.now : 0);
    numbers.pop();
    return String(name.startsWith("e") ? Math.floor(ms / 1000) : ms);
  };
  const fill = (template) => {
    const [needed, optional = []] = template.split(" ? ").map((part) => part.split(" "));
    return [...needed, ...optional.slice(0, pick([...optional.keys(), optional.length]))].map(word);
  };
  return { pick, fill };
}

async function expire(key) {
  await play(`PEXPIRE ${key} 1`, 1);
  await letExpire();
  await play(`EXISTS ${key}`, 1);
}

test.each(seeds)(
  "random commands, scripts and transactions get Redis's replies and types (seed %i)",
  async (seed) => {
    const { pick, fill } = drawing(seed);
    const random = () => fill(pick(templates));
    await speak(String(2 + (seed % 2)));
    await play("FLUSHALL; SCRIPT FLUSH");
    for (let round = 0; round < 150; round++) {
      for (let i = 0; i < 24; i++) await both([random()]);
      await both([fill(pick(DRAWS))]);
      const script = pick(scripts);
      const sha = createHash("sha1").update(script).digest("hex");
      await both([
        pick([
          ["SCRIPT", "EXISTS", sha],
          ["SCRIPT", "LOAD", script],
        ]),
      ]);
      const call = pick([
        ["EVAL", script],
        ["EVALSHA", sha],
        ["EVAL_RO", script],
        ["EVALSHA_RO", sha],
      ]);
      await both([[...call, ...fill("1 s v")]]);
      await both(
        [
          fill(
            pick([
              "SUBSCRIBE channel channel",
              "PSUBSCRIBE glob",
              "UNSUBSCRIBE channel",
              "PUNSUBSCRIBE glob",
            ]),
          ),
        ],
        2,
      );
      await both([fill("WATCH k k k")]);
      for (let i = 0; i < 3; i++) await both([random()], 1);
      if (round % 6 === 0) await expire(pick(WORDS.k));
      await both([["MULTI"], random(), random(), random(), [pick(["EXEC", "EXEC", "EXEC", "DISCARD"])]]);
    }
    expectAgreement();
  },
);

test.each(seeds)(
  "random commands on streams and their groups get Redis's replies (seed %i)",
  async (seed) => {
    const { pick, fill } = drawing(seed);
    await speak(String(2 + (seed % 2)));
    for (let round = 0; round < 30; round++) {
      await play(
        "FLUSHALL; SET s1 1; XGROUP CREATE x1 g1 0 MKSTREAM; XADD x1 1-1 a 1; XADD x1 2-0 a 2; XADD x1 2-1 a 3",
      );
      for (let i = 0; i < 50; i++) await both([fill(pick(STREAMS))]);
    }
    expectAgreement();
  },
);

test("approximate trimming removes whole nodes", async () => {
  await both([
    ["DEL", "x1"],
    ...Array.from({ length: 250 }, (_, at) => ["XADD", "x1", `${at + 1}-0`, "a", "1"]),
  ]);
  expect(
    await play("XTRIM x1 MAXLEN ~ 160; XTRIM x1 MINID ~ 220 LIMIT 150; XTRIM x1 MAXLEN ~ 10; XLEN x1"),
  ).toBe("50");
  expectAgreement();
});

test("every sample script gives Redis's reply, whether Lua runs it or it is remembered", async () => {
  await play("FLUSHDB");
  for (const script of [...scripts, ...scripts]) await both([["EVAL", script, "1", "s1", "5"]]);
  expectAgreement();
});

test.each(seeds)(
  "generated scripts with large and odd numbers give Redis's replies (seed %i)",
  async (seed) => {
    const replies = [];
    for (const script of fc.sample(numberScripts, { seed, numRuns: 400 }))
      replies.push(await both([["EVAL", script, "1", "s1"]], 0, true));
    expectAgreement();
    expect(replies.filter(Array.isArray).length).toBeGreaterThan(300);
  },
);

test.each([
  ["SET k 2", "-1"],
  ["GETSET k 2", "-1"],
  ["MSET k 2", "-1"],
  ["PEXPIRE k 0", "-2"],
  ["SET k 2 PXAT 1", "-2"],
  ["SET k 2 KEEPTTL", "1000000"],
  ["INCR k", "1000000"],
  ["APPEND k 2", "1000000"],
  ["SET k 2 NX", "1000000"],
  ["SET k 2 PX 0", "1000000"],
])("%s leaves a PTTL of %s", async (command, left) => {
  expect(await play(`SET k 1 PX 1000000; ${command}; PTTL k`)).toBe(left);
  expectAgreement();
});

test.each([
  ["SET k 1", "SET k 1", true],
  ["SET k 1", "PEXPIRE k 1000000", true],
  ["DEL k", "SET k 1; DEL k", true],
  ["SET k 1", "SET k 2 NX", false],
  ["DEL k", "DEL k", false],
  ["SET k 1", "SETBIT k 0 0", false],
])("after %s and WATCH, whether the client's own %s aborts EXEC is %s", async (before, between, aborts) => {
  await speak("2");
  expect(await play(`${before}; WATCH k; ${between}; MULTI; EXEC`)).toEqual(aborts ? null : []);
  expectAgreement();
});

test("a field expires as on this server, if it has HPEXPIRE, and the hash with its last field", async () => {
  const expiring = (field) => (served.has("HPEXPIRE") ? `HPEXPIRE h 1 FIELDS 1 ${field}` : `HDEL h ${field}`);
  await play(`DEL h; HSET h a 1 b 2; ${expiring("a")}`);
  await letExpire();
  expect(await play("HGET h a; HKEYS h")).toEqual(["b"]);
  await play(expiring("b"));
  await letExpire();
  expect(await play("HGET h b; EXISTS h")).toBe("0");
  expectAgreement();
});

test("expiry aborts EXEC only if it comes after WATCH", async () => {
  await play("SET k 1; WATCH k");
  await expire("k");
  expect(await play("MULTI; EXEC")).toBeNull();
  expect(await play("WATCH k; MULTI; EXEC; EXEC; DISCARD; MULTI; EXEC")).toEqual([]);
  expectAgreement();
});

test("every option that this server documents for a command of the model is compared, or refused", () => {
  const tried = [...templates, ...STREAMS, ...REFUSED].map((template) =>
    template.split(" ").flatMap((word) => WORDS[word] ?? word),
  );
  const untried = [...served].flatMap(([name, { options }]) =>
    options
      .filter((option) => !tried.some((words) => commandName(words) === name && words.includes(option)))
      .map((option) => `${name} ${option}`),
  );
  expect(untried).toEqual([]);
  for (const command of REFUSED) {
    const database = new Database(0);
    execute(database, NEW_SESSION, ["SET", "key", "1"]);
    expect(() => execute(database, NEW_SESSION, command.split(" ")), command).toThrow(/does not support/);
  }
});

test("the model bars from scripts, and from read-only scripts, what this server bars", () => {
  for (const [name, { flags }] of served) {
    expect(NOT_IN_SCRIPTS.test(name), name).toBe(flags.includes("noscript") && !/^B[LRZ]/.test(name));
    expect(WRITES.test(name), name).toBe(flags.includes("write") || name === "PUBLISH");
  }
});

test("the tests above compare every command that this server has, but for those that describe the server", () => {
  expect([...served.keys()].filter((name) => !compared.has(name))).toEqual(["TIME", "INFO", "QUIT"]);
});
