import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "A transfer locks both accounts, and two transfers run in opposite directions.",
  button: "Two locks",
  question: "Ann pays Bob while Bob pays Ann. What happens?",
  choices: { deadlock: "Each waits for the other", holds: "One goes first, then the other" },
  challenge: "Make each thread wait for a lock that the other holds.",
  hints: [
    "Which lock does each thread take first?",
    "Give each thread its first lock, let the work time pass, then let both ask for their second.",
  ],
  explanation: [
    "Each thread holds one lock and waits for the other's. Neither lets go, so nothing moves until a lease or a timeout ends.",
    "The lease hides the deadlock without curing it. The request looks merely slow, and the thread that gets going again does so without the first lock, which it still believes it has.",
  ],
  fix: "Take locks in one agreed order, such as by name. A thread then waits only for a lock later than all it holds, so no cycle can form.",
  job: 'A thread with an even `id` moves 100 from `ann` to `bob`, one with an odd `id` moves 100 back, and each returns `"transferred"`. Threads never wait for each other in a circle or for a lease to end, and leave no lock behind.',
  production:
    "Transfers, or baskets that lock their items in the order they were added. Look for latency spikes exactly one lease long.",
  java: "Sort the keys before calling `RLock.lock()` on each, or before passing the locks to `getMultiLock`.",
  variants: { "any-order": "Payer first", sorted: "Sorted" },
} satisfies WrittenTexts;
