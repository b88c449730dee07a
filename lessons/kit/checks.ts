import type { EndContext } from "../../engine/scenario/scenario.ts";
import { NEVER_EXPIRES, NOBODY_ACQUIRED } from "./complaints.ts";

/** Complains if every thread returned "gave up". */
export function checkSomeoneAcquired({ results }: EndContext): string | undefined {
  return results.every((result) => result.value === "gave up") ? NOBODY_ACQUIRED : undefined;
}

/** A `check` that complains if `key` is left without a TTL. */
export function checkExpires(key: string) {
  return async ({ redis }: Pick<EndContext, "redis">) =>
    (await redis.ttl(key)) === -1 ? NEVER_EXPIRES : undefined;
}
