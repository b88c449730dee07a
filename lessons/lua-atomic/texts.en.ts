import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "The read and the write travel to Redis as one script, and nothing can run between them.",
  button: "Lua atomic",
  question:
    "There is no lock, and the script still does a `GET` and then a `SET`. What is left of the balance?",
  choices: {
    "lost-deduction": "Too much: deductions go missing",
    overcharged: "Too little: someone pays twice",
    holds: "Exactly what is due",
  },
  challenge: "Neither a crash nor a pause breaks this. Make the balance wrong with one lost reply.",
  hints: [
    "A client that hears nothing cannot know whether its script ran.",
    "Lose the reply to T1's script, let T1 send it again, then run T2 to finish the race.",
  ],
  explanation: [
    "Redis runs a script from start to finish before it serves anyone else, so each thread reads what the last one wrote. There is no lease to run out and nobody waits: one command per deduction.",
    "Atomic does not mean exactly once. If the connection drops after the script has run, the client reconnects and sends it again, and Redis deducts again.",
  ],
  fix: "Give each request an id, and have the script skip an id that it has seen.",
  job: 'Each thread takes `params.amount` from `balance` exactly once, and returns `"paid"`. That must also be true when a reply is lost and the command is sent again.',
  production:
    "Counters, quotas and stock that live wholly in Redis. A script cannot cover a database or a payment API, and a slow one stalls every client.",
  java: "`redisTemplate.execute(script, keys, args)`, or Redisson's `RScript.eval`.",
  variants: { default: "One script" },
  notes: [
    "For a plain subtraction `DECRBY` does the same. A script earns its place once there is a condition to check.",
  ],
} satisfies WrittenTexts;
