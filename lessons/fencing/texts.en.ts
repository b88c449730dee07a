import type { WrittenTexts } from "../texts.ts";

export default {
  summary:
    "Each holder gets a higher number than the last, and the storage refuses a number that has been overtaken.",
  button: "Fencing",
  question:
    "The first holder pauses after reading, and its lease ends before it writes. Writes are fenced. What is left of the balance?",
  choices: {
    holds: "Exactly what is due",
    overcharged: "Too little: someone pays twice",
    "lost-deduction": "Too much: deductions go missing",
  },
  challenge: "With one pause, lose an update without a single write being refused.",
  hints: [
    "When does the storage first hear of the newer token?",
    "Pause T1 after it reads. Let the lease end, and let T2 lock and read. Wake T1 and let it write first, then run both to the end.",
  ],
  explanation: [
    "No lease can stop a paused thread from waking up, so fencing lets it wake and has the storage turn it away. The storage remembers the highest token it has seen, and refuses a write with a lower one.",
    "If only writes carry the token, the storage hears of the new holder too late. Token 2 reads, token 1 writes and is accepted, and token 2 then writes over it from the older balance. The tokens arrived in order, and an update is lost.",
    "Once the read raises the fence too, token 1 either writes before that read or is refused. Two threads may still both believe that they hold the lock, but the money is right.",
  ],
  fix: "Show the token to the storage on the read as well. A thread whose write is refused reports that it has not paid.",
  job: 'Each thread takes `params.amount` from `balance` exactly once, and returns `"paid"`. After a pause of any length, a thread may return something else if it has not paid, but the money must add up. A crash must not keep the others from paying.',
  production:
    "The storage has to take part: in SQL, a fence column that the holder raises before it reads, and that every `UPDATE` checks.",
  java: "Redisson's `RFencedLock.lockAndGetToken()` hands out the token. Checking it is up to your storage.",
  variants: { "write-only": "Fence the write", "read-and-write": "Fence the read too" },
  notes: ["This lesson is judged on the money alone. One Redis plays both the lock service and the storage."],
} satisfies WrittenTexts;
