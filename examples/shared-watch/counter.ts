// Reported in https://github.com/redis/ioredis/issues/266
import type { Redis } from "ioredis";
import type { EndContext } from "racelab";

/** Adds one, unless someone else wrote first. Tells whether it did. */
export async function increment(redis: Redis): Promise<boolean> {
  await redis.watch("counter");
  const counter = Number(await redis.get("counter"));
  const transaction = redis.multi().set("counter", counter + 1);
  return (await transaction.exec()) !== null;
}

export async function check({ redis, results }: EndContext) {
  const commits = results.flatMap(({ value }) => value).filter(Boolean).length;
  const counter = Number(await redis.get("counter"));
  return counter < commits ? `${commits} increments committed, but the counter is ${counter}` : undefined;
}
