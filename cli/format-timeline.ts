import { analyse } from "../engine/trace/analysis/analyse.ts";
import { narrator } from "../engine/trace/analysis/narrator.ts";
import { threadName } from "../engine/trace/analysis/spelling.ts";
import type { TraceEvent } from "../engine/trace/event.ts";
import type { Trace } from "../engine/trace/trace.ts";
import type { Difference } from "../live/comparison.ts";
import type { Raced } from "../live/race/race.ts";
import { type Colours, inThreadColour, printable, verdictLabel } from "./style.ts";
import { table } from "./table.ts";

const MAX_ROWS = 200;
const MAX_DIFFERENCES = 10;

/** Picks the events that get a row. A thread's consecutive failed attempts share one row, and `times` counts them. */
export function rowsOf(
  events: readonly TraceEvent[],
  withBeliefs = false,
): { event: TraceEvent; times: number }[] {
  const rows: { event: TraceEvent; times: number }[] = [];
  const failing = new Map<number, { times: number }>();
  for (const event of events) {
    if (event.kind === "token" || (event.kind === "belief" && !withBeliefs)) continue;
    const row = { event, times: 1 };
    if (event.kind === "command" && event.failedAttempt) {
      const first = failing.get(event.thread);
      if (first) {
        first.times++;
        continue;
      }
      failing.set(event.thread, row);
    } else if ("thread" in event && event.kind !== "sleep") failing.delete(event.thread);
    rows.push(row);
  }
  return rows;
}

export function describeRow(
  trace: Trace,
  wording: "event" | "eventWithEffect" = "event",
): (row: { event: TraceEvent; times: number }) => string {
  const words = narrator(trace, "en");
  return ({ event, times }) => {
    const node = event.kind === "command" && event.node > 0 ? `node ${event.node}: ` : "";
    return printable(`${node}${words[wording](event)}${times > 1 ? ` (${times} failed attempts)` : ""}`);
  };
}

function timeline(trace: Trace, colours: Colours): string {
  const describe = describeRow(trace, "eventWithEffect");
  const { clock } = analyse(trace);
  const harms = new Map(
    narrator(trace, "en")
      .story()
      .filter(({ bad }) => bad)
      .map(({ seq, text }) => [seq, text]),
  );
  const rows = rowsOf(trace.events);
  const cells = rows.slice(0, MAX_ROWS).map((row) => {
    const { event } = row;
    const quiet =
      event.kind === "command" ? event.failedAttempt : event.kind === "end" && event.status === "returned";
    const text = harms.has(event.seq)
      ? colours.red(`${describe(row)}  ✕`)
      : quiet
        ? colours.dim(describe(row))
        : describe(row);
    const who = "thread" in event ? inThreadColour(colours, event.thread, threadName(event.thread)) : "";
    return [
      colours.dim(String(event.seq + 1)),
      colours.dim((clock[event.seq] ?? 0).toFixed(trace.schedule ? 0 : 2)),
      who,
      text,
    ];
  });
  const more = rows.length > MAX_ROWS ? `\n… and ${rows.length - MAX_ROWS} more; --json has them all.` : "";
  return table([["#", "ms", "Thread", "In Redis's order"], ...cells]) + more;
}

function differenceLines(trace: Trace, differences: readonly Difference[], colours: Colours): string[] {
  const words = narrator(trace, "en");
  const lines = differences.slice(0, MAX_DIFFERENCES).map(({ phase, seq, command, expected, actual }) => {
    const where = seq === undefined ? `In the ${phase}` : `At #${seq + 1}`;
    return `${where}, ${words.command(command)}: expected ${words.reply(expected)}, but Redis answered ${words.reply(actual)}.`;
  });
  if (differences.length > MAX_DIFFERENCES)
    lines.push(`… and ${differences.length - MAX_DIFFERENCES} more differences.`);
  return lines.map((line) => colours.yellow(printable(line)));
}

function titleOf({ origin, threads }: Trace["subject"]): string {
  const variant = origin.kind === "lesson" && origin.variant !== "default" ? ` (${origin.variant})` : "";
  return printable(
    `${origin.kind === "lesson" ? origin.lesson : origin.name}${variant}, ${threads} thread${threads === 1 ? "" : "s"}`,
  );
}

/**
 * Formats a race or a replay, from its first event to its verdict. `remark` is a caveat to print under the
 * verdict.
 */
export function formatRun(
  { trace, differences }: Raced,
  remark: string | undefined,
  colours: Colours,
): string {
  const words = narrator(trace, "en");
  const outcome = trace.ending?.outcome ?? null;
  const judged = trace.verdict === "incomplete" ? [] : [words.headline(), words.summary()].map(printable);
  return [
    colours.bold(`${titleOf(trace.subject)}, on ${printable(trace.backend)}`),
    "",
    timeline(trace, colours),
    "",
    ...differenceLines(trace, differences, colours),
    ...(outcome === null ? [] : [`Outcome: ${printable(JSON.stringify(outcome))}`]),
    `${verdictLabel(colours, trace.verdict)}  ${judged[0] ?? ""}`.trimEnd(),
    ...judged.slice(1).filter(Boolean),
    ...(remark ? [colours.dim(remark)] : []),
  ].join("\n");
}
