import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "The lock is taken by one command and given its lease by the next.",
  button: "SETNX + EXPIRE",
  question: "The first thread to get the lock crashes straight away. What happens to the others?",
  choices: { broken: "They are locked out for good", holds: "They get their turn when the lease ends" },
  challenge: "With one crash, leave a lock that never expires.",
  hints: [
    "When does the key get its TTL?",
    "Run T1's `SETNX`, crash T1 before its `EXPIRE`, then let time pass, and run T2 until it gives up.",
  ],
  explanation: [
    "Between `SETNX` and `EXPIRE` the key has a TTL of −1: it will never expire. If the thread dies there, nobody is left who knows the token, and no `finally` runs in a dead process.",
    "Everyone who comes later waits and gives up, until a person deletes the key. Restarting the service does not help, because the key is in Redis.",
  ],
  fix: "`SET key token EX 1 NX` creates the key and its lease in one command. A crash then costs one lease.",
  job: 'Each thread takes `params.amount` from `balance` exactly once, and returns `"paid"`. Another service changes the balance under the key `lock` too, so take that lock, and give it back. After a crash it must expire within a minute.',
  production:
    "A deploy or an out-of-memory kill lands in the gap, and one order stays “being processed” for days.",
  java: "`setIfAbsent(key, value)` followed by `expire` has this gap. `setIfAbsent(key, value, Duration)` does not.",
  variants: { "two-commands": "SETNX, EXPIRE", atomic: "SET NX EX" },
} satisfies WrittenTexts;
