import type { WrittenTexts } from "../texts.ts";

export default {
  summary:
    "A background timer can renew the lease while the work goes on, unless you turn it off by accident.",
  button: "Watchdog",
  question:
    "This is Redisson's lock, and the work takes longer than the lease. Does the holder keep the lock to the end?",
  choices: { holds: "Yes, the lease is renewed", "two-holders": "No, another thread gets in" },
  challenge: "Get two threads inside the fixed lease, with no fault.",
  hints: [
    "Look for the code that extends the lease.",
    "Let T1 lock and read, let time pass until its lease ends, then let T2 take the lock.",
  ],
  explanation: [
    "Give Redisson a lease and it takes you at your word: the key expires then, whether or not the work is done. Give it none and it starts a watchdog, which resets the TTL every third of a lease while the owner's field is still there.",
    "The watchdog lives in the holder's process. A crash stops it, and the lock is free within one lease, as it should be. But a pause stops it too. The lease ends, and the holder wakes with no idea that it has lost the lock.",
  ],
  fix: "Let the watchdog renew the lease. That covers slow work and crashes; a pause needs fencing, which comes next.",
  job: 'Each thread takes `params.amount` from `balance` exactly once, and returns `"paid"`. The balance stands for a database row: use only a plain `GET` and `SET` on it, with the work between them. Give the lock back; after a crash it must be free within `params.lease`.',
  production:
    "Someone adds “a 30 second timeout” to a lock call, meaning how long to wait, and has switched off renewal.",
  java: "In `lock(30, SECONDS)` the 30 is the lease, and there is no watchdog. `lock()`, or a lease of −1, uses the watchdog. To limit the wait, call `tryLock(30, SECONDS)`.",
  variants: { "fixed-lease": "Fixed lease", watchdog: "Watchdog" },
  notes: [
    "Redisson renews a 30 s lease every 10 s; the times here are scaled down. If a renewal fails with an error, it stops without telling the holder.",
    "Waiters poll here, to keep the renewals in plain view. Redisson's wait for a message is in the previous lesson.",
  ],
} satisfies WrittenTexts;
