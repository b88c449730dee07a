// Reported in https://github.com/redis/redis-py/issues/261
import type { EndContext } from "racelab";

export async function check({ redis, threads }: EndContext) {
  const views = Number(await redis.get("views"));
  return views > threads ? `${threads} visits were counted as ${views}` : undefined;
}
