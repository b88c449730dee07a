import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "A thread holds the lock when most of several independent nodes say so, and there is lease left.",
  button: "Redlock",
  question:
    "A thread wins a majority, passes the time check, and then pauses past its lease. What is left of the balance?",
  choices: {
    holds: "Exactly what is due",
    "lost-deduction": "Too much: deductions go missing",
    overcharged: "Too little: someone pays twice",
  },
  challenge: "With one clock jump, give two threads a majority each.",
  hints: [
    "Two majorities always share a node. What if that node forgets?",
    "Let T1 take nodes 1 and 2, and jump node 1's clock. Let T2 ask all three, which gives it nodes 1 and 3. Then let T1 ask node 3.",
  ],
  explanation: [
    "Any two majorities share a node, and that node grants the lock to only one thread. So a minority of nodes can be down and the lock still works. The time check throws away a lock that took too long to collect, which defeats a pause while acquiring.",
    "The argument rests on time. If the shared node's clock jumps forward, its key expires early and it votes a second time. And a pause after the check is the same pause that breaks every other lease.",
  ],
  fix: "More nodes make a lock more available, not immune to time. Where the money must be right, have the storage check a fencing token, as in the previous lesson. Two threads can still get inside, but the overtaken one is refused and reports that it has not paid.",
  job: 'Each thread takes `params.amount` from `balance` exactly once, and returns `"paid"`. It may give up if another thread is asking too. When a clock jump or a pause takes the lock away, a thread may return something else if it has not paid, but the money must add up. After a crash, a lock must expire within a minute.',
  production:
    "A clock stepped by NTP or by hand. A node that restarts without its data also votes twice, unless it stays out for a whole lease.",
  java: "`RedissonRedLock` joins several `RLock`s in this way. Redisson has deprecated it in favour of `RLock` and `RFencedLock`.",
  variants: { default: "Three nodes", fenced: "With fencing" },
  notes: [
    "In a race or a replay, one Redis stands in for all three nodes. Its clock cannot be made to jump, so the race uses a pause; try the jump in Step or Explore.",
    "With an acquire timeout of 0, as in Step and Explore, each thread makes one attempt. With more, as in the race, it retries after a random delay; that search is far larger.",
  ],
} satisfies WrittenTexts;
