import type { WrittenTexts } from "../texts.ts";

export default {
  summary:
    "Nobody waits: Redis refuses the write if the balance has changed since it was watched, and the thread tries again.",
  button: "WATCH",
  question:
    "All the threads read the same balance, each on a connection of its own, and there is no lock. What is left of it?",
  choices: {
    holds: "Exactly what is due",
    "lost-deduction": "Too much: deductions go missing",
    overcharged: "Too little: someone pays twice",
  },
  challenge:
    "In this version, two requests share each thread's connection. Lose an update without any `EXEC` being aborted.",
  hints: [
    "A `WATCH` belongs to the connection, not to the request that sent it.",
    "Run each thread as far as its `GET`, past the visit's `EXEC`. Then let both write.",
  ],
  explanation: [
    "`EXEC` runs only if no watched key has been written since the `WATCH`. Of the threads that read the same balance one commits, and the rest read again. Nothing is lost, but every round has one winner, so the bigger the crowd, the more work is thrown away.",
    "Redis keeps watches per connection, and any `EXEC` clears them all. On a shared connection, an unrelated request's transaction removes the payment's watch. The payment's own `EXEC` then checks nothing, and always succeeds.",
  ],
  fix: "From `WATCH` to `EXEC`, keep every other request off the connection.",
  job: 'Each thread takes `params.amount` from `balance` exactly once, and returns `"paid"`. It also adds 1 to `visits`.',
  production:
    "A Node service usually has one client for all its requests. `WATCH` works on it until two of them overlap.",
  java: "Run `watch`, `multi` and `exec` inside one `SessionCallback`, which keeps them on one connection.",
  variants: { "own-connection": "Own connection", "shared-connection": "Shared connection" },
} satisfies WrittenTexts;
