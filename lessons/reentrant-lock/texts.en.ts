import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "A function that holds the lock calls another that takes the same lock.",
  button: "Lock twice",
  question: "The holder asks for its own lock again. What happens?",
  choices: { deadlock: "It waits for itself", holds: "It goes straight in" },
  challenge: "Make a thread wait for a lock that only it can release.",
  hints: ["`NX` asks whether the key exists, not whose it is.", "Run T1 twice in a row."],
  explanation: [
    "`SET NX` fails for the holder as it does for anyone else. The thread waits for a release that would have to come from itself, and gets free only when its lease ends, which also takes away the outer call's lock.",
    "Redisson keeps the lock in a hash: the field names the owner, and the value counts its holds. The owner adds one to lock again and subtracts one to unlock. At zero the key is deleted. An unlock by anyone else changes nothing.",
    "Waiters do not spin. They subscribe, try once more, and sleep until the release is published. An expiry publishes nothing, so they also wake when the holder's TTL has passed. There is no queue: whoever tries first wins.",
  ],
  fix: "Record the owner and count its holds, as Redisson does.",
  job: 'Each thread takes `params.amount` from `balance` exactly once, and returns `"paid"`. It never waits for its own lock. The balance stands for a database row: use only a plain `GET` and `SET` on it, with the work between them. Give the lock back; after a crash it must be free within `params.lease`.',
  production:
    "Two methods carry the same locking annotation, and one day one of them calls the other. The sign is a request that takes one lease, every time.",
  java: "`RLock.lock()` is reentrant for the same thread of the same client, and `getHoldCount()` reads the count. `setIfAbsent` is not reentrant.",
  variants: { "set-nx": "SET NX", redisson: "Redisson's hash" },
  notes: [
    "Redisson names the owner `clientId:threadId`; a token stands for that here. Where the unlock script gives nil, Redisson throws.",
  ],
} satisfies WrittenTexts;
