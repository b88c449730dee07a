import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "There are more buyers than items, and the stock must never go below zero.",
  button: "Flash sale",
  question: "Every buyer arrives at once, and each decrement is atomic. Where does the stock end?",
  choices: { holds: "At zero or above", broken: "Below zero" },
  challenge: "Sell more than there is.",
  hints: [
    "`DECR` loses nothing, but it does not know what the `GET` saw.",
    "Let both buyers see the last item, and only then let both take it.",
  ],
  explanation: [
    "No update is lost here: every `DECR` counts. What goes stale is the decision. Several buyers see the same last item, and each of them takes it.",
    "A script that only subtracts is perfectly atomic, and oversells in every schedule. Atomic is not the same as correct: the check has to be inside the same step as the write.",
  ],
  fix: "Check the stock inside the script that lowers it.",
  job: 'Each buyer takes one item from `stock` and returns `"bought"`, or returns `"sold out"` if none is left. The stock never ends below zero.',
  production:
    "Flash sales, tickets and coupons. The bug needs the last few items and a crowd, so it first appears on the busiest day.",
  java: "`get` followed by `opsForValue().decrement` has this gap. Put both in one `DefaultRedisScript`.",
  variants: {
    "check-then-decr": "Check, then DECR",
    "unguarded-script": "Script, no check",
    "guarded-script": "Script with a check",
  },
} satisfies WrittenTexts;
