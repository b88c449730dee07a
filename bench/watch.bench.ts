/** `racelab watch` with a page's socket open, beside a bare TCP relay to the same Redis. redis-benchmark is the app. */
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { WebSocket } from "ws";
import { WATCH_PATH } from "../server/wire/limits.ts";
import type { WatchResponse } from "../server/wire/watch.ts";
import { startBuiltServer } from "../tooling/built-server.ts";
import { startRedis } from "../tooling/redis-server.ts";
import { elapsedMs, median, report } from "./harness.ts";
import { memoryProbe } from "./memory.ts";

interface Load {
  readonly name: string;
  readonly connections: number;
  readonly pipeline: number;
  readonly commands: number;
}

const PIPELINED: Load = {
  name: "ten connections, pipelines of 50",
  connections: 10,
  pipeline: 50,
  commands: 1_000_000,
};
const LOADS: readonly Load[] = [
  { name: "one connection", connections: 1, pipeline: 1, commands: 20_000 },
  { name: "fifty connections", connections: 50, pipeline: 1, commands: 50_000 },
  PIPELINED,
];
const ROUNDS = 3;

async function perSecond(port: string, { connections, pipeline, commands }: Load): Promise<number> {
  const options = ["-p", port, "-c", connections, "-P", pipeline, "-n", commands, "-r", 100_000, "-q"];
  const command = ["INCR", "count:__rand_int__"];
  const ms = await elapsedMs(() =>
    promisify(execFile)("redis-benchmark", [...options.map(String), ...command]),
  );
  return commands / (ms / 1000);
}

const probe = memoryProbe();
const redis = await startRedis();
const bare = spawn(process.execPath, ["bench/bare-relay.js", String(redis.port)]);
const barePort = String(await once(bare.stdout, "data")).trim();
const server = await startBuiltServer({
  command: "watch",
  args: ["--listen", "0", "--redis", redis.url],
  env: probe.env,
});
const page = new WebSocket(server.url + WATCH_PATH);
try {
  const { port } = new URL(server.redisUrl ?? "");
  let [sent, charted] = [0, 0];
  page.on("message", (data) => {
    const response: WatchResponse = JSON.parse(String(data));
    if (response.type === "picture") charted = response.picture.range?.[1] ?? 0;
  });
  await once(page, "open");
  page.send(JSON.stringify({ type: "view" }));
  const throughWatch = (load: Load) => {
    sent += load.commands;
    return perSecond(port, load);
  };

  for (const load of LOADS) {
    const rates = { bare: [] as number[], ours: [] as number[] };
    for (let round = 0; round <= ROUNDS; round++) {
      rates.bare.push(await perSecond(barePort, load));
      rates.ours.push(await throughWatch(load));
    }
    const [theirs, ours] = [median(rates.bare.slice(1)), median(rates.ours.slice(1))];
    const method = `${Math.round(ours)} against ${Math.round(theirs)} INCRs a second: medians of ${ROUNDS} after a warm-up, alternating`;
    report({
      name: `watch beside a bare relay, ${load.name}`,
      value: ours / theirs,
      unit: "×",
      target: { atLeast: 0.5 },
      method,
    });
  }

  const before = await probe.read(server.pid);
  await throughWatch(PIPELINED);
  for (let waited = 0; charted < sent && waited < 100; waited++) await sleep(100);
  if (charted < sent) throw new Error(`${sent} commands were sent, but the chart ends at ${charted}.`);
  const after = await probe.read(server.pid);
  report({
    name: "Growth of watch's heap and buffers over a million more commands",
    value: after.liveMb - before.liveMb,
    unit: "MB",
    target: { atMost: 2 },
    method: `from ${before.liveMb} to ${after.liveMb} MB, collected; resident from ${before.residentMb} to ${after.residentMb} MB`,
  });
} finally {
  page.terminate();
  bare.kill();
  await server.stop();
  await redis.kill();
}
