/** The protocol of Redisson's RLock: a hash from owner to hold count, and a channel that announces release. */
import type { ThreadContext } from "../../engine/scenario/scenario.ts";

const LOCK = `-- tryLock
  if redis.call("EXISTS", KEYS[1]) == 1 and redis.call("HEXISTS", KEYS[1], ARGV[1]) == 0 then
    return redis.call("PTTL", KEYS[1])
  end
  redis.call("HINCRBY", KEYS[1], ARGV[1], 1)
  redis.call("PEXPIRE", KEYS[1], ARGV[2])`;

const UNLOCK = `-- unlock
  if redis.call("HEXISTS", KEYS[1], ARGV[1]) == 0 then return false end
  local holds = redis.call("HINCRBY", KEYS[1], ARGV[1], -1)
  if holds > 0 then
    redis.call("PEXPIRE", KEYS[1], ARGV[2])
  else
    redis.call("DEL", KEYS[1])
    redis.call("PUBLISH", KEYS[2], "free")
  end
  return holds`;

const CHANNEL = "unlocked";

/**
 * Repeats `attempt`, which gives null on taking "lock" and otherwise the holder's PTTL. In between it sleeps
 * until a release is announced, or until that PTTL has passed, since an expiry announces nothing.
 */
export async function awaitTurn(thread: ThreadContext, attempt: () => Promise<unknown>): Promise<void> {
  if ((await attempt()) === null) return;
  const subscriber = thread.redis.duplicate();
  await subscriber.subscribe(CHANNEL);
  let wake = () => {};
  subscriber.on("message", () => wake());
  for (;;) {
    // The promise is made before the attempt, so that a release just after the attempt is not missed.
    const woken = new Promise<void>((resolve) => {
      wake = resolve;
    });
    const ttl = await attempt();
    if (ttl === null) return subscriber.disconnect();
    const cancel = thread.after(Number(ttl) + 1, wake);
    await thread.waiting("lock", () => woken);
    cancel();
  }
}

/**
 * This thread's handle on "lock". It waits by polling, because `awaitTurn` together with a watchdog's renewals
 * makes a search ten times larger.
 */
export function redissonLock(thread: ThreadContext, lease: number) {
  const owner = thread.token();
  const run = (script: string) => thread.redis.eval(script, 2, "lock", CHANNEL, owner, lease);
  return {
    owner,
    lock: () => thread.retry(async () => (await run(LOCK)) === null),
    /** Returns false if this thread no longer owns the lock. Redisson throws in that case. */
    unlock: async () => (await run(UNLOCK)) !== null,
  };
}
