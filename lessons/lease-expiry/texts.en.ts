import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "The lock is taken and released correctly, but the work takes longer than the lease.",
  button: "Slow work",
  question:
    "Nothing crashes and nothing pauses. Compare the work time with the lease: what is left of the balance?",
  choices: {
    "lost-deduction": "Too much: deductions go missing",
    holds: "Exactly what is due",
    overcharged: "Too little: someone pays twice",
  },
  challenge: "Get two threads inside the lock at once, with no fault at all.",
  hints: [
    "Which ends first, T1's work or T1's lease?",
    "Let T1 lock and read, let time pass until its lease ends, then let T2 take the lock.",
  ],
  explanation: [
    "A lease is a guess at how long the work will take. When it ends, Redis drops the key and tells no one. The holder carries on, the next thread takes the lock, and both work from the same balance.",
    "The owner check does not help: it runs after the damage is done. A longer lease makes the overlap rarer, but everyone waits that much longer after a crash.",
  ],
  fix: "Keep the lease short, and renew it for as long as the work goes on.",
  job: 'Each thread takes `params.amount` from `balance` exactly once, and returns `"paid"`. The balance stands for a database row: use only a plain `GET` and `SET` on it, with the work between them. Give the lock back; after a crash it must be free within `params.lease`.',
  production:
    "The lease was chosen when the query took 50 ms. Then the table grew, or a service downstream had a bad day.",
  java: "The `Duration` given to `setIfAbsent` is never extended. Redisson's `RLock.lock()`, with no arguments, renews it for you.",
  variants: { default: "Fixed lease", renewed: "Renewed lease" },
} satisfies WrittenTexts;
