import type { CSSProperties } from "react";
import type { Move } from "../../engine/schedule/move.ts";
import type { ThreadStatus } from "../../engine/schedule/thread-status.ts";
import type { Narrator } from "../../engine/trace/analysis/narrator.ts";
import { useMessages } from "../i18n/messages.ts";
import { outcomeText } from "../race/tally.ts";
import { spell } from "../share/steps.ts";
import { Icon } from "../styles/Icon.tsx";
import { messages } from "./messages.ts";
import { actionsAmong, isMischief, type Offer } from "./offers.ts";
import { ThreadFaults } from "./ThreadFaults.tsx";

interface Props {
  readonly status: ThreadStatus;
  readonly offers: readonly Offer[];
  readonly narrator: Narrator;
  readonly onMove: (move: Move) => void;
}

function stateOf({ state, result, timers, next, waiting }: ThreadStatus, actions: readonly Offer[]) {
  if (result) return result.status;
  if (state === "paused") return "paused";
  if (actions.some((action) => !action.next?.futile)) return "ready";
  return timers.length > 0 && next.length === 0 && waiting.length === 0 ? "sleeping" : "waiting";
}

const TONES = {
  ready: "",
  sleeping: "",
  returned: "",
  waiting: "warn",
  paused: "warn",
  threw: "bad",
  crashed: "bad",
  stuck: "bad",
};

export function ThreadCard({ status, offers, narrator, onMove }: Props) {
  const t = useMessages(messages);
  const { thread, result, holding, timers, next } = status;
  const name = t("thread", { number: thread + 1 });
  const actions = actionsAmong(offers);
  const state = stateOf(status, actions);
  const memory = result ? [] : narrator.memory(thread);
  const awaited = [...new Set([...status.waiting, ...status.waitsFor])].join(", ");
  const waits =
    state === "waiting" && (narrator.waitsFor(thread) ?? (awaited && t("waitsFor", { keys: awaited })));

  const commandOf = ({ command, queued = [] }: ThreadStatus["next"][number]) =>
    [...queued, command].map((each) => narrator.command(each)).join("; ");

  const face = ({ move, next: pending }: Offer) => {
    if (!pending) {
      const after = move.kind === "wake" && next[0];
      return (
        <span>
          {t(move.kind === "timer" || move.kind === "message" || move.kind === "wake" ? move.kind : "arrive")}
          {after && !after.answered && <small>{t("afterwards", { command: commandOf(after) })}</small>}
        </span>
      );
    }
    const notes = [
      pending.answered && t("read"),
      pending.place && t("line", { line: pending.place.line }),
      pending.node > 0 && t("onNode", { node: pending.node }),
      pending.futile && t("willFail"),
    ];
    return (
      <span>
        <code>{commandOf(pending)}</code> <small>{notes.filter(Boolean).join(" · ")}</small>
      </span>
    );
  };

  const idle = () => {
    if (result)
      return result.value === undefined || result.value === null
        ? t(result.status)
        : narrator.text(
            t(`${result.status === "threw" ? "thrown" : "result"}`, { value: outcomeText(result.value) }),
          );
    return next[0] ? <code>{commandOf(next[0])}</code> : t(state === "sleeping" ? "untilTime" : "untilWoken");
  };

  // The first button stays in place when there is nothing to do, so that it keeps the keyboard's focus.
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
        <span className={`badge ${TONES[state]}`}>{t(state, { ms: timers[0] ?? 0 })}</span>
      </div>
      {buttons.map((action, index) => (
        <button
          key={index > 0 && action ? spell(action.move) : "first"}
          type="button"
          className={`thread-next ${action?.next?.futile ? "futile" : ""}`}
          aria-disabled={!action}
          onClick={() => action && onMove(action.move)}
        >
          <span className="visually-hidden">{name}: </span>
          {action && <Icon name="play" />}
          {action ? face(action) : <span>{idle()}</span>}
        </button>
      ))}
      <div className="thread-facts">
        {waits && <p className="warn">{waits}</p>}
        {holding.length > 0 && <p>{t("holds", { locks: holding.join(", ") })}</p>}
        {memory.length > 0 && (
          <p>
            <span className="muted">{t("remembers")}</span> <code>{memory.join(", ")}</code>
          </p>
        )}
      </div>
      <ThreadFaults offers={offers.filter(isMischief)} name={name} onMove={onMove} />
    </li>
  );
}
