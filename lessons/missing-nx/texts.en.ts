import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "One option turns a write into a lock. Leave it out, or pick its opposite, and nothing complains.",
  button: "Missing NX",
  question: "Read the `SET` closely. How many threads hold the lock at a time?",
  choices: { holds: "One", "none-served": "None, ever", "two-holders": "Several at once" },
  challenge: "Get two threads inside at once, each sure that it holds the lock.",
  hints: [
    "`opt.if` is set. Where is it used?",
    "Let T1 take the lock, then T2. To lose a deduction too, let both `GET` before either writes.",
  ],
  explanation: [
    "Without `NX`, `SET` overwrites whatever is there and always answers OK. Each thread takes the lock from the one before, and all of them go in. The option was built, but never reached Redis.",
    "`XX` is the opposite mistake: write only if the key exists. Nobody creates it, so every thread waits out its timeout. The balance is untouched and no work is done.",
  ],
  fix: "Pass `NX`, and test that a second attempt on a held lock fails.",
  job: 'Each thread takes `params.amount` from `balance` exactly once, and returns `"paid"`. Another service changes the balance under the key `lock` too, so take that lock, and give it back. After a crash it must expire within a minute.',
  production:
    "Home-made wrappers around the client. A test that locks, works and unlocks passes just as well with no `NX`.",
  java: "`SetOption.ifAbsent()` is NX, `ifPresent()` is XX, and `upsert()` is neither. The option must be passed to `set`.",
  variants: { upsert: "NX never passed", xx: "XX", nx: "NX" },
} satisfies WrittenTexts;
