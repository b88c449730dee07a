import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { Command, Redis } from "ioredis";
import { afterAll, expect, test } from "vitest";
import { startRedis } from "../../tooling/redis-server.ts";
import { COMMANDS } from "./commands/table.ts";
import { Database } from "./database.ts";
import { commandName, execute } from "./execute.ts";
import { SCRIPTS, SCRIPTS_OF_7_0, TEMPLATES, WORDS } from "./fixtures/templates.ts";
import { loadLua } from "./lua/index.ts";
import { deliveries, NEW_SESSION, touch } from "./session.ts";

// Redis notices that a blocking command has timed out `hz` times a second.
const server = await startRedis(undefined, "--hz", "500");
const clients = [0, 1, 2].map(() => new Redis(server.url, { protocol: 2 }));
const isModelledRelease = /redis_version:7\.0\./.test(await clients[0].info());
const scripts = isModelledRelease ? [...SCRIPTS, ...SCRIPTS_OF_7_0] : SCRIPTS;
await loadLua();
afterAll(() => {
  for (const client of clients) client.disconnect();
  return server.kill();
});

const db = new Database(Date.now());
let sessions = clients.map(() => NEW_SESSION);
const compared = new Set();
const differences = [];

const asReply = (value) => {
  if (value instanceof Error) return { error: value.message };
  return Array.isArray(value) ? value.map(asReply) : value;
};

/** Later releases word errors differently, and print doubles in their shortest form. */
const acrossReleases = (_, value) => {
  if (value?.error) return "an error";
  return typeof value === "string" && /^-?\d[\d.e+-]*$/.test(value) ? Number(value) : value;
};

/** Leaves out what Redis does not promise: an order, or the time to the millisecond. Past 2^53, ioredis rounds. */
function comparable([name], reply) {
  if (reply?.integer) return comparable([name], Number(reply.integer));
  if (Math.abs(reply) > 2 ** 53 && typeof reply === "number") return Number(reply.toPrecision(14));
  if (name.endsWith("SCAN") && Array.isArray(reply)) return [reply[0], reply[1].toSorted()];
  if (/^(KEYS|SMEMBERS|SPOP|SRANDMEMBER|SUNION|SINTER|SDIFF)$/.test(name))
    return reply?.toSorted?.() ?? reply;
  if (!/TTL|EXPIRETIME/.test(name) || !(reply > 0)) return reply;
  const ms = reply * (name.startsWith("P") ? 1 : 1000) - (name.endsWith("TIME") ? db.now : 0);
  return Math.round(ms / 1e6);
}

/** Runs a command on Redis and on the model, notes any difference, and gives the model's reply. */
async function both(command, on = 0) {
  const [name, ...args] = command;
  const sent = new Command(name.endsWith("SUBSCRIBE") ? name.toLowerCase() : name, args, {
    replyEncoding: "utf8",
  });
  const real = await clients[on].sendCommand(sent).then(asReply, asReply);
  const { queued } = sessions[on];
  const subscribers = (channel) => sessions.flatMap((session) => deliveries(session, channel)).length;
  const { reply, session, writes } = execute(db, sessions[on], command, subscribers);
  sessions = sessions.with(on, session).map((each) => touch(each, writes));
  const [redis, model] = [real, reply].map((one) =>
    JSON.stringify(
      name === "EXEC" && Array.isArray(one)
        ? one.map((item, i) => comparable(queued[i], item))
        : comparable(command, one),
      isModelledRelease ? undefined : acrossReleases,
    ),
  );
  if (redis !== model) differences.push(`${command.join(" ")}: Redis ${redis}, model ${model}`);
  compared.add(commandName(command));
  return reply;
}

/** Both clocks pass a deadline of 1 ms. Every other deadline is far away. */
async function expire(key, on = 1) {
  await both(["PEXPIRE", key, "1"], on);
  await sleep(4);
  const expired = db.advance(2);
  sessions = sessions.map((session) => touch(session, expired));
  await both(["EXISTS", key], on);
}

async function play(text, on = 0) {
  let reply = null;
  for (const line of text.split("; ")) reply = await both(line.split(" "), on);
  return reply;
}

const expectAgreement = () => expect(differences.splice(0).slice(0, 12)).toEqual([]);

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

test.each([1, 2, 3])(
  "random commands, scripts and transactions get Redis's replies (seed %i)",
  async (seed) => {
    const { pick, fill } = drawing(seed);
    const random = (on) => both(fill(pick(TEMPLATES)), on);
    await play("FLUSHALL; SCRIPT FLUSH");
    for (let round = 0; round < 120; round++) {
      for (let i = 0; i < 20; i++) await random(0);
      const script = pick(scripts);
      const sha = createHash("sha1").update(script).digest("hex");
      const call = [
        ["EVAL", script],
        ["EVALSHA", sha],
      ];
      await both(
        pick([
          ["SCRIPT", "EXISTS", sha],
          ["SCRIPT", "LOAD", script],
        ]),
      );
      await both([...pick(call), ...fill("1 s v")]);
      await both(
        fill(
          pick(["SUBSCRIBE channel channel", "PSUBSCRIBE glob", "UNSUBSCRIBE channel", "PUNSUBSCRIBE glob"]),
        ),
        2,
      );
      await both(fill("WATCH k k k"));
      for (let i = 0; i < 3; i++) await random(1);
      if (round % 4 === 0) await expire(pick(WORDS.k));
      await play("MULTI");
      for (let i = 0; i < 3; i++) await random(0);
      await play(pick(["EXEC", "EXEC", "EXEC", "DISCARD"]));
    }
    expectAgreement();
  },
);

test("every sample script gives Redis's reply, learnt or remembered", async () => {
  await play("FLUSHDB");
  for (const script of [...scripts, ...scripts]) await both(["EVAL", script, "1", "s1", "5"]);
  expectAgreement();
});

test.each([
  ["SET k 2", -1],
  ["GETSET k 2", -1],
  ["MSET k 2", -1],
  ["PEXPIRE k 0", -2],
  ["SET k 2 PXAT 1", -2],
  ["SET k 2 KEEPTTL", 1e6],
  ["INCR k", 1e6],
  ["APPEND k 2", 1e6],
  ["SET k 2 NX", 1e6],
  ["SET k 2 PX 0", 1e6],
])("%s leaves a PTTL of %i", async (command, left) => {
  expect(await play(`SET k 1 PX 1000000; ${command}; PTTL k`)).toBe(left);
  expectAgreement();
});

test.each([
  ["SET k 1", "SET k 1", true],
  ["SET k 1", "PEXPIRE k 1000000", true],
  ["DEL k", "SET k 1; DEL k", true],
  ["SET k 1", "SET k 2 NX", false],
  ["DEL k", "DEL k", false],
])("after %s and WATCH, whether the client's own %s aborts EXEC is %s", async (before, between, aborts) => {
  expect(await play(`${before}; WATCH k; ${between}; MULTI; EXEC`)).toEqual(aborts ? null : []);
  expectAgreement();
});

test("expiry aborts EXEC only if it comes after WATCH", async () => {
  await play("SET k 1; WATCH k");
  await expire("k");
  expect(await play("MULTI; EXEC")).toBeNull();
  expect(await play("WATCH k; MULTI; EXEC; EXEC; DISCARD; MULTI; EXEC")).toEqual([]);
  expectAgreement();
});

test("the tests above compare every command, but for those whose replies describe the server", () => {
  expect([...COMMANDS.keys()].filter((name) => !compared.has(name))).toEqual([
    "TIME",
    "INFO",
    "QUIT",
    "CLIENT SETINFO",
  ]);
});
