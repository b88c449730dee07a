import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "The lock lives on a primary whose replica is always a little behind.",
  button: "Failover",
  question:
    "The primary dies while the first thread is inside the lock, and its replica takes over. How many threads hold the lock then?",
  choices: { holds: "Still one", "two-holders": "Two" },
  challenge: "With one failover, get two threads inside the lock. No thread is slow, and no lease ends.",
  hints: [
    "The primary answers OK before the replica has heard of the write.",
    "Let T1 take the lock, fail node 1 over so that this write is lost, then let T2 take the lock.",
  ],
  explanation: [
    "Redis replicates asynchronously. A write that the primary has acknowledged may not have reached the replica, and once the replica is promoted that write never happened. The holder has its OK, the new primary has no key, and the next thread takes the lock.",
    "Both threads followed the protocol, and neither saw an error. `WAIT` makes the loss less likely, but does not guarantee that the promoted replica has the write. The next lesson tries doing without replicas.",
  ],
  fix: "No lock on a replicated server can rule out two holders, so let the storage decide. Each holder draws a token from the storage, which a failover does not touch, and only the last token may write. Two threads still get inside, but the earlier one is refused and reports that it has not paid.",
  job: 'Each thread takes `params.amount` from `balance` exactly once, and returns `"paid"`. When a failover or a pause takes the lock away, a thread may return something else if it has not paid, but the money must add up. A crash must not keep the others from paying.',
  production: "Sentinel, Cluster and managed Redis services all fail over by promoting a replica.",
  java: "`setIfAbsent` and `RLock.lock()` both write to one primary. Recent versions of Redisson also wait for replicas to acknowledge, which narrows the gap.",
  variants: { default: "Primary and replica", fenced: "With fencing" },
  notes: [
    "In a race or a replay, one Redis stands in for the primary and its replica: the failover is played by undoing the latest writes. The balance is stored elsewhere, and is not rolled back.",
  ],
} satisfies WrittenTexts;
