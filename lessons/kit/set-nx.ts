import type { Redis } from "ioredis";
import type { ThreadContext } from "../../engine/scenario/scenario.ts";

const RELEASE = `
  if redis.call("GET", KEYS[1]) == ARGV[1] then
    return redis.call("DEL", KEYS[1])
  end
  return 0`;

/** The lease in a scenario that has no `lease` parameter. */
const DEFAULT_LEASE_MS = 1000;

/** Waits for as long as it takes to set `lock` to `owner`, with NX and the lease. */
export async function acquire(thread: ThreadContext, lock: string, owner: string): Promise<void> {
  const { lease = DEFAULT_LEASE_MS } = thread.params;
  await thread.retry(() => thread.redis.set(lock, owner, "PX", lease, "NX"));
}

/** Deletes the lock only if it still holds `owner`. */
export function release(redis: Redis, lock: string, owner: string | number): Promise<unknown> {
  return redis.eval(RELEASE, 1, lock, owner);
}
