/** Which events are drawn, and with what label. The rest show as bands, or only in the table. */
import { isError } from "../../../engine/redis/reply.ts";
import type { Translate } from "../../../engine/text/catalog.ts";
import { lockTried } from "../../../engine/trace/analysis/activity.ts";
import type { Analysis } from "../../../engine/trace/analysis/analyse.ts";
import { isAborted, isScript, nameOf } from "../../../engine/trace/analysis/commands.ts";
import type { Narrator } from "../../../engine/trace/analysis/narrator.ts";
import { clip } from "../../../engine/trace/analysis/spelling.ts";
import type { CommandEvent, TraceEvent } from "../../../engine/trace/event.ts";
import { isLock } from "../../../engine/trace/ownership.ts";
import type { en } from "../messages.en.ts";

export type Say = Translate<keyof typeof en>;

/** The lane above the threads, for what happens to time and to the nodes. */
export const RULER = -1;

export interface Mark {
  readonly seq: number;
  readonly lane: number;
  readonly look: "read" | "write" | "futile" | "fault" | "note";
  readonly label: string;
  /** A run of failed attempts is one mark: these are its events. */
  readonly seqs: number[];
  readonly approximate: boolean;
}

const VALUE_LENGTH = 12;

export function marksOf(analysis: Analysis, words: Narrator, t: Say): Mark[] {
  const marks: Mark[] = [];
  const waiting = new Map<number, Mark>();
  const keys = new Set([...analysis.versions.values()].map((series) => series[0]?.key ?? ""));
  const namesKeys = [true, false].some(
    (locks) => [...keys].filter((key) => isLock(analysis.trace.subject.locks, key) === locks).length > 1,
  );
  for (const event of analysis.trace.events) {
    const lane = "thread" in event ? event.thread : RULER;
    const failed = event.kind === "command" && event.failedAttempt;
    if (failed && waiting.get(lane)?.seqs.push(event.seq)) continue;
    const drawn =
      event.kind === "command"
        ? commandMark(analysis, event, words, t, namesKeys)
        : otherMark(event, words, t);
    if (!drawn) continue;
    const mark = {
      ...drawn,
      seq: event.seq,
      lane,
      seqs: [event.seq],
      approximate: event.approximate === true,
    };
    marks.push(mark);
    if (failed) waiting.set(lane, mark);
    else waiting.delete(lane);
  }
  return marks;
}

type Drawn = Pick<Mark, "look" | "label">;

function commandMark(
  { trace }: Analysis,
  event: CommandEvent,
  words: Narrator,
  t: Say,
  namesKeys: boolean,
): Drawn {
  const { command, reply, writes, node, replyLost } = event;
  const onLock = (key = "") => isLock(trace.subject.locks, key);
  const futile =
    event.failedAttempt || isAborted(event) || isError(reply) || lockTried(trace, event) !== undefined;
  const condition =
    nameOf(command) === "SET" ? command.slice(3).find((word) => /^(NX|XX)$/i.test(word)) : undefined;
  const verb = isScript(command)
    ? "Lua"
    : [nameOf(command), condition?.toUpperCase()].filter(Boolean).join(" ");
  const written =
    writes.find(({ key }) => key === trace.subject.ledger?.key) ?? writes.find(({ key }) => !onLock(key));
  const key = written?.key ?? writes[0]?.key ?? event.reads[0];
  const parts = [verb, namesKeys && key && clip(words.text(key), VALUE_LENGTH), node > 0 && `@${node}`];

  if (isAborted(event)) parts.push(t("aborted"));
  else if (isError(reply)) parts.push(t("failed"));
  else if (futile) parts.push("∅");
  else if (writes.some(({ key }) => onLock(key)) && (!written || isScript(command))) {
    parts.push(
      isScript(command)
        ? t(writes.some(({ value }) => !value) ? "unlocks" : "locks")
        : !namesKeys && !condition && key,
    );
  } else if (written?.value?.type === "string" && !/EXPIRE/.test(verb))
    parts.push(clip(words.value(written.value), VALUE_LENGTH));
  else if (writes.length === 0 && reply !== "OK" && !Array.isArray(reply)) {
    parts.push(`${isScript(command) ? "→ " : ""}${clip(words.reply(reply), VALUE_LENGTH)}`);
  }
  if (replyLost) parts.push(t("replyLost"));
  return {
    label: parts.filter(Boolean).join(" "),
    look: replyLost ? "fault" : futile ? "futile" : writes.length > 0 ? "write" : "read",
  };
}

function otherMark(event: Exclude<TraceEvent, CommandEvent>, words: Narrator, t: Say): Drawn | undefined {
  switch (event.kind) {
    case "token":
    case "belief":
      return undefined;
    case "end":
      return event.status === "returned" ? undefined : { look: "fault", label: t(event.status) };
    case "pause":
      return { look: "fault", label: t("paused") };
    case "wake":
    case "gave-up":
    case "message":
      return { look: "note", label: t(event.kind) };
    case "sleep":
      return { look: "note", label: t("ms", { ms: event.ms }) };
    case "tick":
      return { look: "note", label: `+${t("ms", { ms: event.ms })}` };
    case "expiry":
    case "node-down":
    case "failover":
    case "clock-jump":
      return { look: "fault", label: clip(words.event(event), 32) };
  }
}
