import { isError } from "../../redis/reply.ts";
import type { CommandEvent } from "../event.ts";
import { lockId } from "../ownership.ts";
import type { Violation } from "../trace.ts";
import { tenureAt } from "./activity.ts";
import { type Finding, finding } from "./finding.ts";
import { intervalsAt, lockLost } from "./lock-findings.ts";
import type { RunRecord } from "./record.ts";

/** A violation, with the events that show it and the lost lock that led to it. */
export function violationFinding(record: RunRecord, violation: Violation): Finding {
  const { property, seq, threads, lock = "", judged } = violation;
  const [thread = 0] = threads;
  const intervals = threads.flatMap((one) => intervalsAt(record, one, seq + 1));
  const lastCommand = (before: number) =>
    record.activities[thread]?.events.findLast(
      (event): event is CommandEvent => event.kind === "command" && event.seq < before,
    );
  const found = (evidence: readonly (number | undefined)[], cause?: Finding): Finding => ({
    ...finding("violation", judged ? "bad" : "warn", violation, { violation }, { evidence }),
    threads,
    cause,
  });

  switch (property) {
    case "two-holders": {
      const lost = intervals.find(
        (interval) => interval.key === lock && (interval.mistakenFrom ?? seq + 1) <= seq,
      )?.lost;
      // With several nodes, the evidence is the node that both threads counted as theirs, rather than the last
      // command.
      const countedTwice = lost &&
        record.trace.subject.nodes > 1 && [lost.seq, tenureAt(record.tenures, lost.node, lock, seq)?.seq];
      return found(countedTwice || [lastCommand(seq)?.seq], lost && lockLost(record, lost));
    }
    case "foreign-release": {
      const event = record.trace.events[seq];
      const node = event?.kind === "command" ? event.node : 0;
      const own = record.tenures
        .get(lockId(node, lock))
        ?.findLast((one) => one.thread === thread && one.seq < seq);
      const previous = lastCommand(seq);
      const ownerCheck =
        previous?.writes.length === 0 && previous.reads.includes(lock) ? previous.seq : undefined;
      return found(
        [ownerCheck, tenureAt(record.tenures, node, lock, seq)?.seq],
        own && lockLost(record, own),
      );
    }
    case "deadlock":
    case "stuck": {
      const waits = intervals.filter(({ kind }) => kind === "waiting");
      return found(
        waits.flatMap((wait) => [tenureAt(record.tenures, wait.node, wait.key, seq)?.seq, wait.seq]),
      );
    }
    case "serial":
    case "check":
      return found([]);
    case "error": {
      const [end, last] = [record.trace.events[seq], lastCommand(seq)];
      const reply = last?.reply ?? null;
      const fromRedis = isError(reply) && end?.kind === "end" && String(end.value).includes(reply.error);
      return found(fromRedis || !(end && "place" in end) ? [last?.seq] : []);
    }
  }
}
