import type { Language } from "../engine/text/catalog.ts";

export const CHAPTERS = {
  race: { en: "The race", zh: "竞态" },
  taking: { en: "Taking the lock", zh: "加锁" },
  releasing: { en: "Giving it back", zh: "释放锁" },
  redisson: { en: "Redisson's lock", zh: "Redisson 的锁" },
  "not-enough": { en: "When a lock is not enough", zh: "光有锁还不够" },
  "no-lock": { en: "No lock at all", zh: "不用锁" },
} as const satisfies Record<string, Record<Language, string>>;

export type Chapter = keyof typeof CHAPTERS;

/** Every lesson's folder, in the order of the course. */
export const COURSE: readonly (readonly [Chapter, string])[] = [
  ["race", "unlocked"],
  ["race", "set-nx-lock"],
  ["race", "lua-atomic"],
  ["taking", "try-lock"],
  ["taking", "missing-nx"],
  ["taking", "setnx-expire"],
  ["releasing", "plain-del"],
  ["releasing", "get-then-del"],
  ["releasing", "lease-expiry"],
  ["redisson", "reentrant-lock"],
  ["redisson", "watchdog"],
  ["not-enough", "fencing"],
  ["not-enough", "failover"],
  ["not-enough", "redlock"],
  ["not-enough", "deadlock"],
  ["no-lock", "oversell"],
  ["no-lock", "watch-multi"],
  ["no-lock", "retry-twice"],
  ["no-lock", "rate-limit"],
  ["no-lock", "stale-cache"],
];
