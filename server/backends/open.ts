import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Redis } from "ioredis";
import { InputError, messageOf } from "../../engine/scenario/errors.ts";
import type { Backend } from "./backend.ts";

async function reach(kind: Backend["kind"], address: string, close: Backend["close"]): Promise<Backend> {
  const connect: Backend["connect"] = (options = {}) => new Redis(address, options);
  const probe = connect({ lazyConnect: true, retryStrategy: null });
  try {
    await Promise.all([once(probe, "ready"), probe.connect().catch(() => {})]);
    return { kind, label: `Redis ${/redis_version:(\S+)/.exec(await probe.info())?.[1]}`, connect, close };
  } catch (error) {
    await close();
    throw new InputError(`Redis cannot be reached: ${messageOf(error)}`);
  } finally {
    probe.disconnect();
  }
}

async function openPrivate(): Promise<Backend> {
  const folder = await mkdtemp(join(tmpdir(), "racelab-"));
  const socket = join(folder, "redis.sock");
  const args = ["--port", "0", "--unixsocket", socket, "--save", "", "--dir", folder];
  const child = spawn("redis-server", args, { stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  for await (const line of createInterface(child.stdout)) if (/ready to accept/i.test(line)) break;
  child.stdout.resume();
  return reach("private", socket, async () => {
    child.kill();
    await exited;
    await rm(folder, { recursive: true });
  });
}

/** The Redis at a URL, or without one a redis-server of our own. */
export async function openBackend(
  choice: string | undefined,
  _: { dataDir?: string | undefined } = {},
): Promise<Backend> {
  if (!choice) return openPrivate();
  if (!/^rediss?:\/\//.test(choice)) throw new InputError("Give a redis:// or rediss:// URL.");
  return reach("url", choice, async () => {});
}
