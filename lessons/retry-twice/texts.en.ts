import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "The script ran, its reply never arrived, and the client sends it again.",
  button: "Lost reply",
  question: "One reply is lost on its way back, and the client retries. What is left of the balance?",
  choices: {
    holds: "Exactly what is due",
    "lost-deduction": "Too much: deductions go missing",
    overcharged: "Too little: someone pays twice",
  },
  challenge: "With one lost reply, charge a thread twice.",
  hints: [
    "Can Redis tell a resent command from a new one?",
    "Lose the reply to T1's script, then run both threads to the end.",
  ],
  explanation: [
    "To the client, a lost request and a lost reply look alike. If it gives up, the payment may never happen; if it resends, the payment may happen twice. The code has no retry loop, but the client library has one.",
    "The way out is to make a repeat harmless. The request carries an id, chosen once, and the script records it in the same step as the deduction. The second time, it finds the id and deducts nothing.",
  ],
  fix: "Send a request id, and check and record it inside the script.",
  job: 'Each thread takes `params.amount` from `balance` exactly once, and returns `"paid"`. That must also be true when a reply is lost and the command is sent again.',
  production:
    "ioredis resends unanswered commands after a reconnect, by default. Gateways, queues and impatient users repeat requests too.",
  java: "Lettuce replays commands after a reconnect, and Redisson resends them up to `retryAttempts` times. Pass the id to your script.",
  variants: { plain: "Plain script", idempotent: "Request id" },
  notes: [
    "This set of ids only grows. In production, keep each id in a key of its own, with a TTL longer than any retry.",
  ],
} satisfies WrittenTexts;
