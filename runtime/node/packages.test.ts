/** Popular packages, unmodified. The clients themselves are tested in sandbox/client-library.test.ts. */
import { expect, test } from "vitest";
import { installed, searchFile } from "./fixtures/project.ts";

const nodeRedis = (name) =>
  `import { createClient } from "${name}"; const client = await createClient().connect();`;
const countIs = (count) =>
  `check: async ({ redis }) => ((await redis.get("count")) === "${count}" ? null : "miscounted")`;

/** Each scenario has a gap, which `broken` and `holds` fill in their own ways. */
const PACKAGES = {
  "connect-redis": {
    scenario: (save) => `${nodeRedis("redis")} import { RedisStore } from "connect-redis";
      const store = new RedisStore({ client });
      export default { addresses, setup: () => store.set("id", { user: "ann" }),
        async thread({ id }) {
          const session = id === 0 ? void (await store.destroy("id")) : await store.get("id");
          if (session) await store.${save}("id", session);
        },
        check: async () => ((await store.get("id")) ? "logged in after logging out" : null) };`,
    broken: "set",
    holds: "touch",
  },
  "@keyv/redis with cache-manager": {
    scenario: (
      oneProcess,
    ) => `import KeyvRedis from "@keyv/redis"; import { Keyv } from "keyv"; import { createCache } from "cache-manager";
      const cache = createCache({ stores: [new Keyv({ store: new KeyvRedis("redis://localhost") })] });
      export default { addresses, oneProcess: ${oneProcess}, startAfter: 0, ${countIs(1)},
        thread: ({ redis }) => cache.wrap("price", () => redis.incr("count")) };`,
    broken: false,
    holds: true,
  },
  "redis-lock": {
    scenario: (ms) => `${nodeRedis("redis-4")} import redisLock from "redis-lock";
      export default { addresses, startAfter: 0, async thread({ holding, sleep }) {
        const release = await redisLock(client)("job", 100);
        await holding("job", () => sleep(${ms}));
        await release();
      } };`,
    broken: 200,
    holds: 10,
  },
  bottleneck: {
    scenario: (maxConcurrent) => `import Bottleneck from "bottleneck"; import Redis from "ioredis";
      export default { addresses, startAfter: 0, async thread({ holding, sleep, id }) {
        await sleep(1 + 20 * id);
        const limiter = new Bottleneck({ id: "api", maxConcurrent: ${maxConcurrent}, datastore: "ioredis", Redis, clientOptions: {} });
        await limiter.schedule(() => holding("api", () => sleep(30)));
        await limiter.disconnect();
      } };`,
    broken: 2,
    holds: 1,
  },
  "bee-queue": {
    scenario: () => `import Queue from "bee-queue";
      const open = (isWorker) => new Queue("mail", { isWorker, getEvents: false });
      export default { addresses, startAfter: 0, oneProcess: false, ${countIs(1)},
        async setup() { const queue = open(false); await queue.createJob({}).save(); await queue.close(); },
        async thread({ redis, sleep }) { const queue = open(true); queue.process(() => redis.incr("count")); await sleep(100); await queue.close(); } };`,
    holds: null,
  },
  bull: {
    scenario: () => `import Queue from "bull";
      export default { addresses, startAfter: 0, oneProcess: false, ${countIs(1)},
        async setup() { const queue = new Queue("mail"); await queue.add({}); await queue.close(); },
        async thread({ redis, sleep, id }) {
          await sleep(1 + 20 * id);
          const queue = new Queue("mail"); queue.process(() => redis.incr("count")); await sleep(100); await queue.close();
        } };`,
    holds: null,
  },
  bullmq: {
    scenario: () => `import { Queue, Worker } from "bullmq"; const connection = { host: "localhost" };
      export default { addresses, startAfter: 0, oneProcess: false, ${countIs(1)},
        async setup() { const queue = new Queue("mail", { connection }); await queue.add("welcome", {}); await queue.close(); },
        async thread({ redis, sleep }) {
          const worker = new Worker("mail", () => redis.incr("count"), { connection }); await sleep(100); await worker.close();
        } };`,
    holds: null,
  },
  fastify: {
    scenario: (count) => `import Fastify from "fastify";
      export default { oneProcess: false, startAfter: 0, ${countIs(2)}, async thread({ redis }) {
        const app = Fastify().post("/hit", async ({ body }) => ({ count: await ${count} }));
        return (await app.inject({ method: "POST", url: "/hit", payload: { by: 1 } })).json();
      } };`,
    broken: 'redis.set("count", Number(await redis.get("count")) + body.by)',
    holds: 'redis.incrby("count", body.by)',
  },
};

const cases = Object.entries(PACKAGES).flatMap(([name, { scenario, ...gaps }]) =>
  Object.entries(gaps).map(([verdict, gap]) => ({ name, verdict, text: scenario(gap) })),
);

test.each(cases)("$name: $verdict", async ({ verdict, text }) => {
  const report = await searchFile(installed(`const addresses = ["localhost"]; ${text}`));
  expect(report.verdict).toBe(verdict);
  expect(report.violations.map(({ property }) => property)).not.toContain("error");
});

test("a package that needs its native addon is refused, and told how else to be searched", async () => {
  const files = {
    "scenario.ts": 'import hash from "hasher"; export default { thread: () => hash() };',
    "node_modules/hasher/index.js": 'module.exports = require("./build/hasher.node");',
  };
  await expect(searchFile(installed(files, {}))).rejects.toThrow(
    /native addon.*racelab explore -- node.*hasher/,
  );
});
