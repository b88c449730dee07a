import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "The first request of each second creates a counter, then tells it when to reset.",
  button: "Rate limit",
  question: "The request that creates the counter crashes straight away. When does the limit reset?",
  choices: { broken: "Never", holds: "After a second, as usual" },
  challenge: "With one crash, leave a counter that never resets.",
  hints: ["Only one request ever sees a count of 1.", "Run T1's `INCR`, crash T1, then run T2."],
  explanation: [
    "`INCR` creates a missing key with no TTL, and only the request that sees 1 goes on to set it. If that request dies first, the later ones see 2, 3, 4, and each assumes that the TTL is there.",
    "The counter only rises, and a few requests a second has become a few requests ever. It is the gap between `SETNX` and `EXPIRE`, in code that has no lock.",
  ],
  fix: "Count and set the TTL in one script.",
  job: 'Count requests in `hits`. The first `params.limit` of a window return `"allowed"`, and the rest `"limited"`. The window ends one second after its first request, even if a thread crashes.',
  production: "One customer is told “too many attempts” for days, while everyone else can log in.",
  java: "`opsForValue().increment` followed by `expire` has this gap. Use a script, or Redisson's `RRateLimiter`.",
  variants: { "incr-then-expire": "INCR, EXPIRE", script: "One script" },
  notes: ["Since Redis 7.0, `INCR` and `EXPIRE key 1 NX` inside one `MULTI` do the same without Lua."],
} satisfies WrittenTexts;
