/** `npm run bench:soak [minutes]`: light, steady use of a built server. Exits with 1 if anything keeps growing. */
import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { startBuiltServer } from "../tooling/built-server.ts";
import { startRedis } from "../tooling/redis-server.ts";
import { report } from "./harness.ts";
import { memoryProbe } from "./memory.ts";
import { openClass, visitRaces } from "./soak-traffic.ts";

const MINUTES = Number(process.argv[2] ?? 10);
const BUSY_MS = 54_000;
/** Longer than an empty room stays open. */
const REST_MS = 6000;
const BETWEEN_VISITS_MS = 250;

if (!Number.isInteger(MINUTES) || MINUTES < 4) {
  console.error("Give a whole number of minutes, 4 or more.");
  process.exit(2);
}

const probe = memoryProbe();
const redis = await startRedis();
const server = await startBuiltServer({ args: ["--redis", redis.url], env: probe.env });
const observer = new Redis(redis.url);
let visits = 0;

async function loadForAMinute(): Promise<void> {
  const end = performance.now() + BUSY_MS;
  const room = await openClass(server.url);
  while (performance.now() < end) {
    await Promise.all([visitRaces(server.url, visits++), room.visit(), sleep(BETWEEN_VISITS_MS)]);
  }
  await room.end();
  await sleep(REST_MS);
}

async function sample() {
  return {
    ...(await probe.read(server.pid)),
    keys: await observer.dbsize(),
    connections: Number(/connected_clients:(\d+)/.exec(await observer.info("clients"))?.[1]),
  };
}

type Sample = Awaited<ReturnType<typeof sample>>;

/** The first third is for warming up. A leak raises the floor, which a busy moment does not. */
function reportGrowth(samples: Sample[], of: keyof Sample, name: string, unit: string, atMost: number) {
  const values = samples.map((each) => each[of]);
  const third = Math.floor(values.length / 3);
  const [before, after] = [Math.min(...values.slice(third, 2 * third)), Math.min(...values.slice(-third))];
  const method = `from ${before} to ${after}: the least at rest in the middle and the last third of ${MINUTES} minutes, ${visits} visits`;
  report({ name: `Growth of ${name}`, value: after - before, unit, target: { atMost }, method });
}

try {
  const samples: Sample[] = [];
  for (let minute = 1; minute <= MINUTES; minute++) {
    await loadForAMinute();
    samples.push(await sample());
    console.log(`Minute ${minute}: ${JSON.stringify(samples.at(-1))}`);
  }
  reportGrowth(samples, "liveMb", "the server's heap and buffers, collected", "MB", 2);
  reportGrowth(samples, "residentMb", "the server's resident memory", "MB", 20);
  reportGrowth(samples, "keys", "Redis's keys", "keys", 0);
  // The pool keeps as many as its busiest recent moment needed.
  reportGrowth(samples, "connections", "Redis's connections", "connections", 10);
} catch (error) {
  console.error(error);
  process.exitCode = 1;
}
observer.disconnect();
await server.stop();
await redis.kill();
process.exit();
