import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "When it is done, a thread deletes the lock without asking whose it is.",
  button: "Plain DEL",
  question:
    "The first holder finishes its work, then pauses until after its lease has ended. What does its release remove?",
  choices: { holds: "Its own lock, or nothing", "foreign-release": "Another thread's lock" },
  challenge: "With one pause, make a thread release a lock that is not its own.",
  hints: [
    "Once a lease has ended, the same key can belong to someone else.",
    "Run T1 through its work and its `SET`, and pause it just before its `DEL`. Let the lease end and T2 take the lock, then wake T1 and run its `DEL`.",
  ],
  explanation: [
    "`DEL` removes the key, whoever set it. The slow thread's lock expired and another thread made a new one under the same name. That is the one it deletes.",
    "The new holder has done nothing wrong and is well within its lease, yet a third thread walks in beside it. Its own `DEL` may then remove the third thread's lock, so one pause can echo down the whole queue.",
  ],
  fix: "Delete the key only if it still holds this thread's token, comparing and deleting in one script.",
  job: 'Each thread takes `params.amount` from `balance` exactly once, and returns `"paid"`. Another service changes the balance under the key `lock` too, so take that lock, and give it back. After a crash it must expire within a minute. No thread may ever release another\'s lock, however long it is paused.',
  production: "`finally { redis.del(key) }`, on the day that one request takes longer than the lease.",
  java: "`redisTemplate.delete(key)` in a `finally` block. Redisson's `unlock()` checks the owner, and throws `IllegalMonitorStateException` at anyone else.",
  variants: { del: "DEL", "owner-check": "Owner check" },
  notes: [
    "Redis 8.4 has `DELEX lock IFEQ token`, and Valkey 9.0 has `DELIFEQ lock token`. Either replaces the release script.",
    "This lesson is judged only on who releases whose lock. A pause during the work can still lose an update, in either variant.",
  ],
} satisfies WrittenTexts;
