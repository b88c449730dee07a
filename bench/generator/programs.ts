/**
 * Small programs of the kind that services contain. Each does some job that must be done at most once, and is put
 * together from four parts: a condition, a way to claim the job, a way to handle errors, and a client.
 * Many parts are correct, so that a program usually has at most one way to break, behind a condition.
 */
import type { Dice } from "./dice.ts";

export interface GeneratedProgram {
  readonly parts: string;
  /** The text of a scenario object. It may use `Redis`, `createHash`, `randomUUID` and the usual globals. */
  readonly scenario: string;
}

export const COMPLAINT = "a job was done twice";

interface Part {
  readonly setup?: string;
  readonly code: string;
  /** A name for the job, where threads may do different ones. */
  readonly job?: string;
}

type Parts = Readonly<Record<string, (dice: Dice) => Part>>;

const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];
const duration = (dice: Dice) => dice.between(2, 9) * dice.pick([10 * SECOND, MINUTE, HOUR]);

/** Statements that return from the thread unless the job is to be done. */
const CONDITIONS: Parts = {
  always: () => ({ code: "" }),
  due: (dice) => ({
    setup: `await redis.zadd("schedule", Date.now() + ${duration(dice)}, "job");`,
    code: `if ((await redis.zrangebyscore("schedule", "-inf", Date.now())).length === 0) return;`,
  }),
  "due in seconds": (dice) => ({
    setup: `await redis.hset("token", "expiresAt", Math.floor(Date.now() / 1000) + ${duration(dice) / SECOND});`,
    code: `if (Number(await redis.hget("token", "expiresAt")) > Date.now() / 1000) return;`,
  }),
  "stale heartbeat": (dice) => ({
    setup: `await redis.set("heartbeat", JSON.stringify({ at: new Date().toISOString() }));`,
    code: `if (Date.now() - Date.parse(JSON.parse(await redis.get("heartbeat")).at) < ${duration(dice)}) return;`,
  }),
  "grace period": (dice) => {
    const opens = duration(dice);
    return {
      setup: `await redis.set("created", Date.now());`,
      code: `const age = Date.now() - Number(await redis.get("created"));
        if (age < ${opens} || age > ${opens * dice.pick([1.5, 2, 4])}) return;`,
    };
  },
  "about to expire": (dice) => {
    const ttl = 10 * duration(dice);
    return {
      setup: `await redis.set("cache", "value", "PX", ${ttl});`,
      code: `if ((await redis.pttl("cache")) > ${ttl / dice.pick([2, 5])}) return;`,
    };
  },
  "time of day": (dice) => {
    const from = dice.between(1, 20);
    return {
      code: `if (new Date().getUTCHours() < ${from} || new Date().getUTCHours() > ${from + 3}) return;`,
    };
  },
  weekend: () => ({ code: "if (new Date().getUTCDay() % 6 !== 0) return;" }),
  "refilled bucket": (dice) => ({
    setup: `await redis.hset("bucket", "tokens", 0, "at", Date.now());`,
    code: `const bucket = await redis.hgetall("bucket");
      if (Number(bucket.tokens) + (Date.now() - Number(bucket.at)) / ${duration(dice)} < 1) return;`,
  }),
  "offer written by Lua": (dice) => ({
    setup: `await redis.eval('redis.call("SET", KEYS[1], ("%d"):format(ARGV[1] + ${duration(dice)}))', 1, "offer", Date.now());`,
    code: `if (Number(await redis.get("offer")) < Date.now()) return;`,
  }),
  sampled: (dice) => ({ code: `if (Math.random() ${dice.pick(["> 0.3", "< 0.7"])}) return;` }),
  staggered: (dice) => ({ code: `await sleep(id * ${dice.pick([20, 500, 3000])});` }),
  jittered: (dice) => ({ code: `await sleep(Math.random() * ${dice.pick([50, 2000])});` }),
  "woken by a signal": () => ({
    code: `if (id === 0) await redis.rpush("signal", 1).then(() => redis.del("signal"));
      else if (!(await redis.blpop("signal", 30))) return;`,
  }),
};

const LUA_CLAIM = `'if redis.call("EXISTS", KEYS[1]) == 1 then return 0 end redis.call("SET", KEYS[1], 1) return 1'`;

/** The body of a function that gives whether this thread may do the job. */
const CLAIMS: Parts = {
  "read, then write": () => ({
    code: `if (await redis.get("claimed")) return false;
      await redis.set("claimed", 1);
      return true;`,
  }),
  "read, then delete": () => ({
    setup: `await redis.sadd("open", "job");`,
    code: `if (!(await redis.sismember("open", "job"))) return false;
      await redis.srem("open", "job");
      return true;`,
  }),
  "SET NX": () => ({ code: `return (await redis.set("claimed", token, "NX")) === "OK";` }),
  "idempotency key": (dice) => ({
    code: `return (await redis.set("claimed", token, "NX", "PX", ${dice.pick([30 * SECOND, 5 * MINUTE, DAY])})) === "OK";`,
  }),
  lease: (dice) => ({
    code: `if (!(await redis.set("lock", token, "NX", "PX", ${dice.pick([20 * SECOND, 2 * MINUTE, HOUR])}))) return false;
      if (await redis.get("claimed")) return false;
      await redis.set("claimed", 1);
      return true;`,
  }),
  "timestamp lock": (dice) => ({
    code: `if (await redis.setnx("claimed", Date.now())) return true;
      return Date.now() - Number(await redis.get("claimed")) > ${dice.pick([30 * SECOND, 3 * MINUTE, DAY])};`,
  }),
  counter: () => ({ code: `return (await redis.incr("claimed")) === 1;` }),
  countdown: () => ({
    setup: `await redis.set("stock", 1);`,
    code: `if ((await redis.decr("stock")) >= 0) return true;
      await redis.incr("stock");
      return false;`,
  }),
  script: () => ({ code: `return (await redis.eval(${LUA_CLAIM}, 1, "claimed")) === 1;` }),
  "script by hash": (dice) => ({
    // Each thread has a script of its own, so the mistaken test of the reply is reached only if that is cached.
    code: `const source = ${LUA_CLAIM} + " -- " + id;
      try {
        return (await redis.evalsha(createHash("sha1").update(source).digest("hex"), 1, "claimed")) ${dice.pick(["=== 1", "!== null"])};
      } catch (error) {
        if (!error.message.startsWith("NOSCRIPT")) throw error;
        return (await redis.eval(source, 1, "claimed")) === 1;
      }`,
  }),
  transaction: () => ({
    code: `await redis.watch("claimed");
      if (await redis.get("claimed")) return false;
      return (await redis.multi().set("claimed", 1).exec()) !== null;`,
  }),
  "random slot": (dice) => ({
    code: `slot = Math.floor(Math.random() * ${dice.between(3, 8)});
      return ${dice.pick([`await redis.hsetnx("slots", slot, token)`, `(await redis.hset("slots", slot, token)) >= 0`])};`,
    job: "slot",
  }),
  "random member": (dice) => ({
    setup: `await redis.sadd("free", "a", "b", "c");`,
    code: `slot = await redis.${dice.pick(["spop", "srandmember"])}("free");
      return (await redis.srem("free", slot)) >= 0;`,
    job: "slot",
  }),
  "timestamp as ID": () => ({ code: "slot = Date.now();\nreturn true;", job: "slot" }),
};

/** Statements that call `claim`, and `perform` if it allows. */
const ERROR_HANDLING: Parts = {
  none: () => ({ code: "if (await claim()) await perform();" }),
  "fail closed": () => ({ code: "if (await claim().catch(() => false)) await perform();" }),
  "fail open": () => ({ code: "if (await claim().catch(() => true)) await perform();" }),
  retry: (dice) => ({
    code: `for (let attempt = 1; attempt <= 3; attempt++) {
        try {
          if (await claim()) await perform();
          return;
        } catch {
          await sleep(attempt * ${dice.pick([10, 200])});
        }
      }`,
  }),
  "release on error": () => ({
    code: `if (!(await claim())) return;
      try {
        await perform();
      } catch {
        await redis.del("claimed");
      }`,
  }),
};

const CLIENTS: Parts = {
  given: () => ({ code: "const { redis } = context;" }),
  "fail fast": () => ({
    code: `const redis = new Redis("redis://cache.test:6379", { maxRetriesPerRequest: 0 }).on("error", () => {});`,
  }),
};

export function generateProgram(dice: Dice): GeneratedProgram {
  const names: string[] = [];
  const choose = (parts: Parts, usual: readonly string[]) => {
    names.push(dice.pick([...Object.keys(parts), ...usual]));
    return parts[names.at(-1) ?? ""]?.(dice) as Part;
  };
  const condition = choose(CONDITIONS, ["always"]);
  const claim = choose(CLAIMS, ["read, then write", "read, then write", "read, then delete"]);
  const handling = choose(ERROR_HANDLING, ["none", "none", "none"]);
  const client = choose(CLIENTS, ["given", "given"]);
  const scenario = `{
    threads: ${dice.pick([2, 2, 2, 3])},
    addresses: ["cache.test:6379"],
    async setup({ redis }) {
      ${condition.setup ?? ""}
      ${claim.setup ?? ""}
    },
    async thread(context) {
      ${/\bid\b/.test(condition.code + claim.code) ? "const { id } = context;" : ""}
      ${client.code}
      const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
      const token = randomUUID();
      let slot;
      async function claim() {
        ${claim.code}
      }
      const perform = () => redis.hset("done", token, ${claim.job ?? '"job"'});
      ${condition.code}
      ${handling.code}
    },
    async check({ redis }) {
      const jobs = await redis.hvals("done");
      if (new Set(jobs).size < jobs.length) return "${COMPLAINT}";
    },
  }`;
  return { parts: names.join(" + "), scenario: scenario.replace(/^\s*\n/gm, "") };
}

export function asModule({ parts, scenario }: GeneratedProgram): string {
  return `// ${parts}
import { createHash, randomUUID } from "node:crypto";
import Redis from "ioredis";

export default ${scenario};
`;
}
