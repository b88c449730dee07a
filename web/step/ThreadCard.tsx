import type { CSSProperties } from "react";
import type { ThreadStatus } from "../../engine/playback/thread-status.ts";
import type { Move } from "../../engine/schedule/move.ts";
import type { Narrator } from "../../engine/trace/analysis/narrator.ts";
import { threadName } from "../../engine/trace/analysis/spelling.ts";
import { useMessages } from "../i18n/messages.ts";
import { spell } from "../share/steps.ts";
import { messages } from "./messages.ts";
import { NextMove } from "./NextMove.tsx";
import { actionsAmong, isInterference, type Offer } from "./offers.ts";
import { ThreadFaults } from "./ThreadFaults.tsx";

interface Props {
  readonly status: ThreadStatus;
  readonly offers: readonly Offer[];
  readonly narrator: Narrator;
  readonly crowded: boolean;
  readonly onMove: (move: Move) => void;
}

function stateOf({ state, result, timers, next, waiting }: ThreadStatus, actions: readonly Offer[]) {
  if (result) return result.status;
  if (state === "paused") return "paused";
  if (actions.some((action) => !action.next?.futile)) return "ready";
  return timers.length > 0 && next.length === 0 && waiting.length === 0 ? "sleeping" : "waiting";
}

const TONES: Partial<Record<ReturnType<typeof stateOf>, string>> = {
  waiting: "warn",
  paused: "warn",
  threw: "bad",
  crashed: "bad",
  stuck: "bad",
};

export function ThreadCard({ status, offers, narrator, crowded, onMove }: Props) {
  const t = useMessages(messages);
  const { thread, result, holding } = status;
  const name = threadName(thread);
  const actions = actionsAmong(offers);
  const state = stateOf(status, actions);
  const memory = result ? [] : narrator.memory(thread);
  const awaited = [...new Set([...status.waiting, ...status.waitsFor])].join(", ");
  const waits =
    state === "waiting" && (narrator.waitsFor(thread) ?? (awaited && t("waitsFor", { keys: awaited })));

  const buttons = actions.length > 0 ? actions : [undefined];
  return (
    <li
      className="thread-card"
      aria-label={name}
      data-state={state}
      style={{ "--thread": `var(--thread-${thread % 10})` } as CSSProperties}
    >
      <div className="thread-name row tight">
        <strong>{name}</strong>
        {thread < 10 && !result && <kbd>{(thread + 1) % 10}</kbd>}
        <span className={`badge ${TONES[state] ?? ""}`}>{t(state)}</span>
      </div>
      {buttons.map((action, index) => (
        <NextMove
          key={index > 0 && action ? spell(action.move) : "first"}
          status={status}
          action={action}
          narrator={narrator}
          onMove={onMove}
        />
      ))}
      <div className="thread-facts">
        {waits && <p className="thread-wait warn">{waits}</p>}
        {holding.length > 0 && <p>{t("holds", { locks: holding.join(", ") })}</p>}
        {memory.length > 0 && (
          <p>
            <span className="muted">{t("remembers")}</span> <code>{memory.join(", ")}</code>
          </p>
        )}
      </div>
      <ThreadFaults offers={offers.filter(isInterference)} name={name} crowded={crowded} onMove={onMove} />
    </li>
  );
}
