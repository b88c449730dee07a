/** The instance that keeps rooms in the data directory. One server uses it at a time. */
import { readdir, rename } from "node:fs/promises";
import { join } from "node:path";
import { InputError, messageOf } from "../../engine/scenario/errors.ts";
import type { Instance } from "./backend.ts";
import { claimFolder } from "./data-folder.ts";
import { Disk } from "./disk.ts";

export type Open = (disk?: Disk) => Promise<Instance>;
type Durable = Instance & { readonly disk: Disk };

/** For each type of key that a room uses: the command that reads it whole, and the one that writes it. */
const COPYING: Readonly<Record<string, readonly [read: string, write: string, ...range: number[]]>> = {
  string: ["GET", "SET"],
  hash: ["HGETALL", "HSET"],
  list: ["LRANGE", "RPUSH", 0, -1],
  set: ["SMEMBERS", "SADD"],
};

async function openFolder(open: Open, wanted: string): Promise<Durable | undefined> {
  const claim = await claimFolder(wanted);
  if (!claim) return undefined;
  const disk = new Disk(claim.folder);
  const instance = await open(disk).catch(async (error) => {
    await claim.release();
    throw error;
  });
  return { ...instance, disk, close: () => instance.close().finally(claim.release) };
}

/** A key that the target has already is left alone, so a copy that was cut short can be run again. */
async function copyKeys(source: Instance, target: Instance): Promise<void> {
  const connect = (instance: Instance) =>
    instance.connect({ protocol: 2, retryStrategy: null }).on("error", () => {});
  const [from, to] = [connect(source), connect(target)];
  try {
    for (const key of await from.keys("*")) {
      const copying = COPYING[await from.type(key)];
      if (!copying || (await to.exists(key))) continue;
      const [read, write, ...range] = copying;
      const words = [await from.call(read, key, ...range)].flat().map(String);
      const ttl = await from.pttl(key);
      const copy = to.multi().call(write, key, ...words);
      await (ttl === -1 ? copy : copy.pexpire(key, ttl)).exec();
    }
  } finally {
    from.disconnect();
    to.disconnect();
  }
}

/** Racelab 0.1.0 gave a second server a folder of its own, such as `private-2`. Its rooms join the others. */
async function adopt(open: Open, folder: string, target: Instance): Promise<void> {
  const source = await openFolder(open, folder);
  if (!source) return;
  await copyKeys(source, target).finally(source.close);
  await rename(folder, `${folder}.merged-${Date.now()}`);
}

export async function openDurable(open: Open, dataDir: string, kind: string): Promise<Durable> {
  const own = `${kind}-1`;
  const durable = await openFolder(open, join(dataDir, own)).catch((error) => {
    throw error instanceof InputError
      ? error
      : new InputError(`The data directory cannot be used: ${messageOf(error)}`);
  });
  if (!durable) {
    throw new InputError(
      `Another Racelab is running and keeps its rooms in ${dataDir}. Stop it, or give this one its own --data-dir.`,
    );
  }
  for (const name of await readdir(dataDir)) {
    if (name === own || !new RegExp(`^${kind}-\\d+$`).test(name)) continue;
    const folder = join(dataDir, name);
    await adopt(open, folder, durable).catch((error) =>
      console.error(`The rooms in ${folder} are left for the next start: ${messageOf(error)}`),
    );
  }
  return durable;
}
