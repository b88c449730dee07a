/** A correct service that pays under the key "lock", and notices if anyone interferes with its lock. */
import type { ThreadContext } from "../../engine/scenario/scenario.ts";
import { type BankParams, deduct } from "../kit/bank.ts";
import { LOCK_DISTURBED } from "./complaints.ts";
import type { Check } from "./job.ts";

const LEASE_MS = 500;

/** The second key expires together with the lock, so it shows for how long the lock should have lasted. */
const LOCK = `-- lock
  if not redis.call("SET", KEYS[1], ARGV[1], "PX", ARGV[2], "NX") then return 0 end
  redis.call("SET", KEYS[2], ARGV[1], "PX", ARGV[2])
  return 1`;

/** Gives 0 if the lock is no longer its own although the lease has not ended. */
const UNLOCK = `-- unlock
  if redis.call("DEL", KEYS[2]) == 0 then return 1 end
  if redis.call("GET", KEYS[1]) ~= ARGV[1] then return 0 end
  return redis.call("DEL", KEYS[1])`;

export async function otherService(thread: ThreadContext<BankParams>): Promise<string> {
  const me = thread.token();
  const run = (script: string) => thread.redis.eval(script, 2, "lock", "other-lease", me, LEASE_MS);
  await thread.retry(() => run(LOCK));
  await deduct(thread);
  if (!(await run(UNLOCK))) await thread.redis.set("disturbed", 1);
  return "paid";
}

export const lockRespected: Check = async ({ redis }) =>
  (await redis.exists("disturbed")) ? LOCK_DISTURBED : undefined;
