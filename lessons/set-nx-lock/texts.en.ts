import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "Only the thread that creates the lock key may touch the balance; the rest wait their turn.",
  button: "SET NX lock",
  question: "The same read and write, now inside a lock. How does the race end?",
  choices: {
    "all-served": "Everyone pays, and the balance is right",
    "some-served": "The balance is right, but some give up",
    "lost-deduction": "Deductions still go missing",
  },
  challenge: "No order of commands breaks this lock. With one pause, get two threads inside it.",
  hints: [
    "The lease keeps running while its holder stands still.",
    "Pause T1 after its `GET`, let the lease end, and let T2 take the lock. To lose a deduction too, finish T2 and wake T1.",
  ],
  explanation: [
    "`NX` creates the key only if it is absent, so exactly one thread wins. `PX` gives the key a lease, so a holder that crashes cannot block the rest for ever. The random token lets the release script tell this thread's lock from a later one.",
    "The lease is also the weak point. Redis cannot tell a dead holder from a slow one, and frees the lock either way. A paused thread wakes still believing that it holds the lock, and writes a balance that is out of date.",
  ],
  fix: "When the data lives in Redis, do the read and the write in one script. A thread can still pause, but only before or after the whole deduction, and it holds no lock that could run out.",
  job: 'Each thread takes `params.amount` from `balance` exactly once, and returns `"paid"`. After a pause of any length, a thread may return something else if it has not paid, but the money must add up. A crash must not keep the others from paying.',
  production:
    "A long garbage collection, a throttled container or a migrating virtual machine can each stop a process for longer than its lease.",
  java: "`opsForValue().setIfAbsent(key, token, Duration)` takes the lock; release it with a `DefaultRedisScript`.",
  variants: { default: "SET NX PX" },
  notes: ["Shorten the acquire timeout and add some work time: threads give up, and count as unpaid."],
} satisfies WrittenTexts;
