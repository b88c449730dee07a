import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "A thread asks for the lock once, and skips the work if someone else has it.",
  button: "Try once",
  question: "All the threads ask at once, and none asks again. Who pays?",
  choices: {
    "all-served": "Everyone, and the balance is right",
    "some-served": "Only some, and the balance matches",
    "lost-deduction": "Fewer than were told that they had",
  },
  challenge: "This version answers “paid” whatever happened. Make the balance disagree with those answers.",
  hints: [
    "What does a thread return when its `SET` fails?",
    "Let T1 take the lock, and run T2 while T1 still holds it. Then run T1 to its end.",
  ],
  explanation: [
    "The lock does its job: no two threads touch the balance together. But a thread that finds it taken does nothing at all, so anywhere from one thread to all of them pay, depending on timing.",
    "That is correct as long as the caller is told. Put the success reply after the `if` and it also covers the threads that skipped the work. The books then look just like a lost update, though nothing was overwritten.",
  ],
  fix: "Report success only from inside the `if`. If every request has to go through, retry for the lock instead.",
  job: 'A thread returns `"paid"` only if it took `params.amount` from `balance`, and at least one does. Another service changes the balance under the key `lock` too, so take that lock, and give it back. After a crash it must expire within a minute.',
  production:
    "Right for a scheduled job that one instance should run. Wrong for an order endpoint that replies 200 after an `if (locked)` with no `else`.",
  java: "`setIfAbsent` and Redisson's `tryLock()` both return false at once. That false needs a branch of its own.",
  variants: { default: "Reports busy", "always-success": "Always reports success" },
} satisfies WrittenTexts;
