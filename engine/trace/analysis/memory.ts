import type { Exchange } from "../event.ts";
import { type Cell, cellName, cellsRead, exchangesOf, isCounting, leavesOf, textOf } from "./commands.ts";
import { cellAddress } from "./lineage.ts";
import type { RunRecord } from "./record.ts";
import { countBefore, lastBefore } from "./series.ts";

export interface Recollection {
  readonly name: string;
  readonly value: string | null;
  /** What Redis has instead, where another thread has changed it since. */
  readonly now?: string | null;
}

/** How many of a thread's latest events are searched. */
const SPAN = 60;

function cellsLearned(exchange: Exchange): Cell[] {
  const { command, reply } = exchange;
  return isCounting(command) ? [{ key: command[1] ?? "", value: textOf(reply) }] : cellsRead(exchange);
}

/**
 * What a thread knows: the last value of each key that it got in a reply. Values that only its scripts read
 * are left out.
 */
export function memoryAt({ activities, lineage }: RunRecord, thread: number, cursor: number): Recollection[] {
  const events = activities[thread]?.events ?? [];
  const count = countBefore(events, cursor, ({ seq }) => seq);
  const memory = new Map<string, Recollection>();
  for (const event of events.slice(Math.max(0, count - SPAN), count)) {
    if (event.kind !== "command" || event.replyLost || event.failedAttempt) continue;
    // A script that answers 0 or 1 is reporting success, and not a value that it read with GET.
    const isFlag = event.reply === 0 || event.reply === 1;
    // Likewise, a script's nil is taken for a value only if it comes from the script's last call.
    const calls = event.reply === null ? exchangesOf(event).slice(-1) : exchangesOf(event);
    const exchanges = calls.filter(({ reply }) => !isFlag || reply === event.reply);
    for (const cell of exchanges.flatMap(cellsLearned)) {
      if (event.inner && !leavesOf(event.reply).includes(cell.value)) continue;
      const name = cellName(cell);
      const latest = lastBefore(lineage.get(cellAddress(event.node, cell)) ?? [], cursor);
      const stale = latest && latest.value !== cell.value && latest.event?.thread !== thread;
      memory.set(name, { name, value: cell.value, ...(stale && { now: latest.value }) });
    }
  }
  return [...memory.values()];
}
