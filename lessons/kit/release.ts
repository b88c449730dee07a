import type { Redis } from "ioredis";

const RELEASE = `
  if redis.call("GET", KEYS[1]) == ARGV[1] then
    return redis.call("DEL", KEYS[1])
  end
  return 0`;

/** Deletes the lock only if it still holds `owner`. */
export function release(redis: Redis, lock: string, owner: string | number): Promise<unknown> {
  return redis.eval(RELEASE, 1, lock, owner);
}
