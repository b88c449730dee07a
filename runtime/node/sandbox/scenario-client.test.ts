/** The same code must get the same answers from a scenario's `redis` as from ioredis on a real server. */
import { afterAll, expect, test } from "vitest";
import { openBackend } from "../../../live/backends/open.ts";
import { project, resultOf, searchFile, threadFile } from "../fixtures/project.ts";

const AsyncFunction = (async () => {}).constructor;

const backend = await openBackend(undefined);
afterAll(() => backend.close());

test.each(
  Object.entries({
    "shaped replies": `await redis.hset("h", { a: 1, "é": "二" }); await redis.zadd("z", 1.5, "m", 2, "n");
      return [await redis.hgetall("h"), await redis.hgetall("none"), await redis.zrange("z", 0, -1, "WITHSCORES"),
        await redis.zpopmin("z"), await redis.zscore("z", "n"), await redis.mget("none", "h")];`,
    buffers: `await redis.set("k", Buffer.from("二\\r\\n")); return [await redis.getBuffer("k"), await redis.getBuffer("none")];`,
    callbacks: `await redis.set("k", "v");
      return Promise.all(["get", "incr"].map((name) => new Promise((end) => redis[name]("k", (error, value) => end([error?.message, value])))));`,
    errors: `return redis.call("GET").catch((error) => [error instanceof Error, error.name, error.message, error.command]);`,
    pipelines: `return (await redis.pipeline().set("k", "v").incr("k").get("k").exec()).map(([error, value]) => [error?.message, value]);`,
    transactions: `const done = await redis.multi().hset("h", "a", 1).lpop("h").hgetall("h").exec();
      await redis.watch("k"); await redis.set("k", 1);
      return [done.map(([error, value]) => [error?.message, value]), await redis.multi().get("k").exec(),
        await redis.multi().call("GET").exec().catch((error) => error.message)];`,
    defineCommand: `redis.defineCommand("add", { numberOfKeys: 1, lua: "return redis.call('INCRBY', KEYS[1], ARGV[1])" });
      const first = [await redis.add("n", 2), await redis.pipeline().add("n", 3).exec()];
      await redis.script("FLUSH");
      return [first, await redis.add("n", 4)];`,
    "the script cache": `const sha = "e0e1f9fabfc9d4800c877a703b823ac0578ff8db";
      return [await redis.evalsha(sha, 0).catch((error) => error.message.split(".")[0]), await redis.eval("return 1", 0), await redis.evalsha(sha, 0)];`,
    "pub/sub": `const listener = redis.duplicate(), heard = [];
      const all = new Promise((end) => { for (const event of ["message", "pmessage"]) listener.on(event, (...said) => heard.push(said) === 2 && end()); });
      const counts = [await listener.subscribe("a", "b"), await listener.psubscribe("c*"), await listener.get("none"),
        await redis.publish("a", "1"), await redis.publish("cc", "2")];
      await all;
      return [counts, heard, await listener.unsubscribe(), await listener.punsubscribe("c*"), await listener.unsubscribe(), await listener.quit()];`,
    "options of a duplicate": `const other = redis.duplicate({ keyPrefix: "app:", connectionName: "app", enableAutoPipelining: true, lazyConnect: true, stringNumbers: true });
      const before = other.status; await other.connect();
      return [before, other.status, await Promise.all([other.incr("n"), other.incr("n")]), await redis.get("app:n"), await other.quit()];`,
    closing: `const other = redis.duplicate(); await other.ping();
      const last = other.incr("n"), ended = new Promise((end) => other.once("end", end));
      other.disconnect(); await ended;
      return [await last, other.status, await other.get("n").catch((error) => error.message)];`,
    "a scan stream": `await redis.mset("a", 1, "b", 2); const keys = []; for await (const some of redis.scanStream()) keys.push(...some); return keys.sort();`,
  }),
)("%s", async (_, body) => {
  expect(backend.kind).toBe("private");
  const redis = backend.connect({ protocol: 3 });
  await Promise.all([redis.flushall(), redis.script("FLUSH")]);
  const real = await AsyncFunction("redis", body)(redis).finally(() => redis.disconnect());
  expect(await resultOf(body)).toEqual(JSON.parse(JSON.stringify(real)));
});

test("it is an instance of whichever ioredis the code imports", async () => {
  const head = 'import Redis, { Cluster, Redis as Named } from "ioredis";';
  const body =
    'return [Redis, Named, require("ioredis"), Cluster].map((kind) => redis.duplicate() instanceof kind);';
  expect(await resultOf(body, head)).toEqual([true, true, true, false]);
});

test("a command's timeout is on the virtual clock", async () => {
  const body = `const start = Date.now();
    return redis.duplicate({ commandTimeout: 60_000 }).blpop("jobs", 100).catch((error) => [error.message, Date.now() - start]);`;
  expect(await resultOf(body)).toEqual(["Command timed out", 60_000]);
});

test("connecting and quitting are not steps, and a pipeline is several", async () => {
  const body =
    'const other = redis.duplicate({ connectionName: "app" }); await other.pipeline().incr("a").incr("b").exec(); await other.quit();';
  expect(await searchFile(project(threadFile(body, "", 2)))).toMatchObject({
    verdict: "holds",
    schedules: "6",
  });
});
