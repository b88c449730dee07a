import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "Each thread reads the balance and writes it back lower, with nothing to keep the others out.",
  button: "Unlocked",
  question:
    "Each thread reads the balance and writes back less. All start together, and each is told that it paid. What is left of the balance?",
  choices: {
    holds: "Exactly what is due",
    "lost-deduction": "Too much: deductions go missing",
    overcharged: "Too little: someone pays twice",
  },
  challenge: "Make the balance wrong. You choose only which thread goes next.",
  hints: [
    "A thread subtracts from the number it read, however old that number is.",
    "Let both threads run `GET`, and only then let both run `SET`.",
  ],
  explanation: [
    "Redis runs one command at a time, but a deduction is two commands, and other threads get their turn in between. Two threads that read the same balance work out the same answer. The second `SET` stores what is already there, and the first deduction is gone.",
    "Nothing fails and nothing is logged. Threads that start together usually all read before any of them writes, so just one deduction survives.",
  ],
  fix: "Let one thread at a time through the read and the write: take a lock first.",
  job: 'Each thread takes `params.amount` from `balance` exactly once, and returns `"paid"`.',
  production:
    "Any read, change and write back: a wallet, a stock count, a JSON document kept under one key. It passes every test that sends one request at a time.",
  java: "`opsForValue().get` followed by `set`. `synchronized` guards one JVM only, so the bug returns with the second instance.",
  variants: { default: "GET, then SET" },
} satisfies WrittenTexts;
