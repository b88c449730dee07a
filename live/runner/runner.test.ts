import { Redis } from "ioredis";
import { expect, onTestFinished, test } from "vitest";
import { startRedis } from "../../tooling/redis-server.ts";
import { openBackend } from "../backends/open.ts";
import { runnableOf } from "../fixtures/rig.ts";
import { race } from "../race/race.ts";
import { raceLesson } from "../race/race-lesson.ts";
import { keysOfRun, Registry } from "./registry.ts";
import { Runner } from "./runner.ts";

const LOCKED = { lesson: "set-nx-lock" };
const sleeper = runnableOf({ thread: ({ redis, sleep }) => redis.set("key", 1).then(() => sleep(50_000)) });

async function setUp({ settings = [], account = "", maxRunMs } = {}) {
  const server = await startRedis(undefined, ...settings);
  const backend = await openBackend(server.url.replace("//", `//${account}`));
  const runner = new Runner(backend, maxRunMs);
  const redis = new Redis(server.url, { retryStrategy: null }).on("error", () => {});
  onTestFinished(async () => {
    redis.disconnect();
    await runner.close();
    await backend.close();
    await server.kill();
  });
  return { server, backend, runner, redis };
}

test("a run fails when Redis dies, and the next works once it is back", async () => {
  const { server, runner } = await setUp();
  await expect(race(runner, sleeper, { onEvents: () => server.kill() })).rejects.toMatchObject({
    code: "redis-down",
  });
  await server.kill();
  await expect(raceLesson(runner, LOCKED)).rejects.toMatchObject({ code: "redis-down" });
  onTestFinished((await startRedis(server.port)).kill);
  expect((await raceLesson(runner, LOCKED)).trace.ending.outcome).toBe(0);
});

test("a full Redis refuses the run, which is not a verdict", async () => {
  const { runner, redis } = await setUp();
  const filling = runnableOf({
    setup: () => redis.config("SET", "maxmemory", "1"),
    thread: ({ redis }) => redis.set("key", 1),
  });
  await expect(race(runner, filling)).rejects.toMatchObject({
    code: "redis-refused",
    message: expect.stringContaining("OOM"),
  });
  expect(await redis.keys("*")).toEqual([]);
  await redis.config("SET", "maxmemory", "0");
  expect((await raceLesson(runner, LOCKED)).trace.verdict).toBe("holds");
});

test("too few connections for a run leave enough for the next", async () => {
  const { runner } = await setUp({ settings: ["--maxclients", "30"] });
  await expect(raceLesson(runner, { ...LOCKED, threads: 100 })).rejects.toMatchObject({ name: "LiveError" });
  expect((await raceLesson(runner, LOCKED)).trace.verdict).toBe("holds");
});

test("an account confined to racelab:* without dangerous commands is enough", async () => {
  const settings = [
    "--user",
    "lab",
    "on",
    ">secret",
    "~racelab:*",
    "&racelab:*",
    "+@all",
    "-@dangerous",
    "+info",
  ];
  const { runner, redis } = await setUp({ settings, account: "lab:secret@" });
  expect((await raceLesson(runner, LOCKED)).trace.verdict).toBe("holds");
  await redis.acl("SETUSER", "lab", "-get");
  await expect(raceLesson(runner, LOCKED)).rejects.toMatchObject({ code: "redis-refused" });
});

test("a run that takes too long is stopped, and is not said to hold", async () => {
  const { runner } = await setUp({ maxRunMs: 1000 });
  const { trace, stoppedBy } = await race(runner, sleeper);
  expect([trace.verdict, stoppedBy.code]).toEqual(["incomplete", "too-long"]);
});

test("closing ends the runs and removes their keys", async () => {
  const { runner, redis } = await setUp();
  await expect(race(runner, sleeper, { onEvents: () => runner.close() })).rejects.toThrow("stopping");
  expect(await redis.keys("*")).toEqual([]);
});

test("a run that nobody renews is swept, and one that is alive is not", async () => {
  const { backend, redis } = await setUp();
  const registry = new Registry(backend);
  onTestFinished(() => registry.close());
  const [dead, alive] = [keysOfRun(), keysOfRun()];
  for (const run of [dead, alive]) {
    await registry.enrol(run);
    await registry.list(run, `${run.prefix}0:balance`);
    await redis.set(`${run.prefix}0:balance`, 1);
  }
  await redis.set("theirs", 1);
  await registry.list(dead, "theirs");
  await redis.pexpire(dead.counter, 0);
  await registry.sweep();
  expect(await redis.keys(`${dead.prefix}*`)).toEqual([]);
  expect(await redis.keys(`${alive.prefix}*`)).toHaveLength(3);
  expect(await redis.get("theirs")).toBe("1");
});

test("a reply that the model cannot explain is kept and reported", async () => {
  const { runner, redis: outsider } = await setUp();
  const meddle = async () => outsider.set((await outsider.keys("*:lock"))[0], "meddled");
  const scenario = {
    threads: 1,
    locks: ["lock"],
    setup: ({ redis }) => redis.set("lock", "ours").then(meddle),
    thread: ({ redis }) => redis.get("lock"),
  };
  const { trace, differences } = await race(runner, runnableOf(scenario));
  expect([trace.events[0].reply, trace.verdict]).toEqual(["meddled", "incomplete"]);
  expect(differences).toEqual([
    { phase: "threads", seq: 0, command: ["GET", "lock"], expected: "ours", actual: "meddled" },
  ]);
});
