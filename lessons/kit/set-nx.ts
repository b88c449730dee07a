import type { Redis } from "ioredis";
import type { ThreadContext } from "../../engine/scenario/scenario.ts";

const RELEASE = `
  if redis.call("GET", KEYS[1]) == ARGV[1] then
    return redis.call("DEL", KEYS[1])
  end
  return 0`;

/** Waits for as long as it takes to set `lock` to `owner`, with NX and the lease. */
export async function acquire(
  thread: ThreadContext<{ readonly lease: number }>,
  lock: string,
  owner: string,
): Promise<void> {
  await thread.retry(() => thread.redis.set(lock, owner, "PX", thread.params.lease, "NX"));
}

/** Deletes the lock only if it still holds `owner`. */
export function release(redis: Redis, lock: string, owner: string | number): Promise<unknown> {
  return redis.eval(RELEASE, 1, lock, owner);
}
