/** A race over WebSocket, beside a bare ioredis script that does the same on the same Redis. */
import { Redis } from "ioredis";
import type { WebSocket } from "ws";
import { startBuiltServer } from "../tooling/built-server.ts";
import { startRedis } from "../tooling/redis-server.ts";
import { elapsedMs, median, medianMs, percentile, report } from "./harness.ts";
import { ask, connect } from "./socket.ts";

const THREADS = 10;
const WARM_UPS = 300;
const RUNS = 500;
const CROWD = 500;

async function race(socket: WebSocket, lesson: string, threads: number): Promise<unknown> {
  return (await ask(socket, { type: "race", id: 1, lesson, threads }, "finished")).ending?.outcome;
}

async function raceToZero(socket: WebSocket, threads: number): Promise<void> {
  const outcome = await race(socket, "set-nx-lock", threads);
  if (outcome !== 0) throw new Error(`The lock's race ended at ${outcome}.`);
}

/** The lesson's own commands: `outcome` and `check` each read the balance. */
async function bareRace(main: Redis, clients: readonly Redis[]): Promise<void> {
  await main.set("balance", 1000);
  await Promise.all(
    clients.map(async (redis) => redis.set("balance", Number(await redis.get("balance")) - 100)),
  );
  await main.get("balance");
  await main.get("balance");
  await main.del("balance");
}

async function besideBare(socket: WebSocket, url: string): Promise<void> {
  const main = new Redis(url);
  const clients = Array.from({ length: THREADS }, () => new Redis(url));
  const times = { bare: [] as number[], ours: [] as number[] };
  for (let run = 0; run < WARM_UPS + RUNS; run++) {
    times.bare.push(await elapsedMs(() => bareRace(main, clients)));
    times.ours.push(await elapsedMs(() => race(socket, "unlocked", THREADS)));
  }
  for (const redis of [main, ...clients]) redis.disconnect();
  const [bare, ours] = [median(times.bare.slice(WARM_UPS)), median(times.ours.slice(WARM_UPS))];
  const method = `median of ${RUNS} after ${WARM_UPS} warm-ups, alternating, on warm TCP connections to one redis-server`;
  report({ name: "Ten unlocked threads, bare ioredis", value: bare, unit: "ms", method });
  report({
    name: "Ten unlocked threads, over WebSocket",
    value: ours,
    unit: "ms",
    method: "from the request to `finished`, parsed",
  });
  report({
    name: "Their ratio",
    value: ours / bare,
    unit: "×",
    target: { atMost: 3 },
    method: "of the two medians",
  });
}

async function crowd(url: string): Promise<void> {
  const sockets = await Promise.all(Array.from({ length: CROWD }, () => connect(url)));
  const times = await Promise.all(sockets.map((socket) => elapsedMs(() => raceToZero(socket, THREADS))));
  for (const socket of sockets) socket.terminate();
  const method = "p95 from request to `finished`; every run must end at 0";
  report({
    name: `${CROWD} sockets race set-nx-lock at once`,
    value: percentile(times, 0.95),
    unit: "ms",
    target: { atMost: 2000 },
    method,
  });
}

const redis = await startRedis();
const server = await startBuiltServer({ args: ["--redis", redis.url] });
try {
  const socket = await connect(server.url);
  await besideBare(socket, redis.url);
  await crowd(server.url);
  const value = await medianMs(() => raceToZero(socket, 1000), { runs: 3 });
  report({
    name: "1,000 threads race set-nx-lock",
    value,
    unit: "ms",
    method: "median of 3 after a warm-up, over WebSocket",
  });
  socket.terminate();
} finally {
  await server.stop();
  await redis.kill();
}
