/** Where Redis turned a write away: an EXEC after a watched key changed, or a script given an old number. */
import type { CommandEvent } from "../event.ts";
import { lockId } from "../ownership.ts";
import { lockTried } from "./activity.ts";
import * as commands from "./commands.ts";
import { type Finding, finding } from "./finding.ts";
import type { RunRecord } from "./record.ts";
import { countBefore } from "./series.ts";

export function guardFindings(record: RunRecord): Finding[] {
  return record.activities.flatMap(({ events }) => {
    const sent = events.filter((event) => event.kind === "command");
    return [...transactions(record, sent), ...refusals(record, sent)];
  });
}

interface Watching {
  /** The WATCHes since the connection's last EXEC. */
  readonly watches: CommandEvent[];
  /** The last EXEC, and the keys on which it ended another transaction's watch. */
  readonly cleared?: { readonly by: CommandEvent; readonly keys: readonly string[] };
}

function transactions(record: RunRecord, sent: readonly CommandEvent[]): Finding[] {
  const connections = new Map<number, Watching>();
  const findings: Finding[] = [];
  for (const event of sent) {
    const name = commands.nameOf(event.command);
    const { watches = [], cleared } = connections.get(event.connection) ?? {};
    if (name === "WATCH") {
      watches.push(event);
      connections.set(event.connection, { watches });
    } else if (name === "UNWATCH") connections.delete(event.connection);
    else if (name === "EXEC") {
      if (commands.isAborted(event)) findings.push(aborted(record, event, watches));
      if (cleared && event.writes.some(({ key }) => cleared.keys.includes(key)))
        findings.push(finding("watch-cleared", "warn", event, {}, { evidence: [cleared.by.seq] }));
      // One WATCH of each key in this transaction was its own. Any further WATCH belonged to another transaction.
      const own = event.inner?.flatMap(({ command }) => command.slice(1)) ?? [];
      const keys = watches
        .flatMap(({ command }) => command.slice(1))
        .filter((key, index, all) => !own.includes(key) || all.indexOf(key) < index);
      connections.set(event.connection, { watches: [], cleared: { by: event, keys } });
    }
  }
  return findings;
}

function aborted(
  { versions, trace }: RunRecord,
  exec: CommandEvent,
  watches: readonly CommandEvent[],
): Finding {
  for (const watch of watches) {
    for (const key of watch.command.slice(1)) {
      const series = versions.get(lockId(exec.node, key)) ?? [];
      const change = trace.events[series[countBefore(series, watch.seq, ({ seq }) => seq)]?.seq ?? -1];
      if (!change || change.seq > exec.seq) continue;
      const other = change.kind === "command" ? change.thread : undefined;
      const by = other === undefined ? "other" : "thread";
      return finding("aborted", "plain", exec, { key, by }, { other, evidence: [watch.seq, change.seq] });
    }
  }
  return finding("aborted", "plain", exec, { key: watches[0]?.command[1] ?? "", by: "other" });
}

/** A script that was passed a number from an earlier reply, read a higher one, and wrote nothing. */
function refusals({ trace }: RunRecord, sent: readonly CommandEvent[]): Finding[] {
  const received = new Map<string | null, CommandEvent>();
  const findings: Finding[] = [];
  for (const event of sent) {
    const { command, writes, failedAttempt } = event;
    if (commands.isScript(command) && writes.length === 0 && !failedAttempt && !lockTried(trace, event)) {
      const refusal = refusalIn(event, received);
      if (refusal) findings.push(refusal);
    }
    const reply = commands.textOf(event.reply);
    if (!event.replyLost && !received.has(reply)) received.set(reply, event);
  }
  return findings;
}

function refusalIn(event: CommandEvent, received: ReadonlyMap<string | null, CommandEvent>) {
  for (const argument of commands.scriptArguments(event.command)) {
    const source = received.get(argument);
    const read = commands.exchangesOf(event).flatMap(commands.cellsRead);
    const higher = read.find(({ value }) => Number(value) > Number(argument));
    // A script that hands the higher number back was asked for it, and refused nothing.
    if (!source || !higher || commands.leavesOf(event.reply).includes(higher.value)) continue;
    const issued = commands.exchangesOf(source).some(({ command }) => commands.isCounting(command));
    const numbers = { carried: Number(argument), current: Number(higher.value) };
    // A counter cannot have risen by more than the commands so far. Such a number is no token, but a time, say.
    if (issued && numbers.current - numbers.carried > event.seq) continue;
    const facts = { key: commands.cellName(higher), ...numbers, what: issued ? "token" : "value" } as const;
    return finding("refused", "warn", event, facts, { evidence: [source.seq] });
  }
  return undefined;
}
