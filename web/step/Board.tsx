import type { ReactNode } from "react";
import { type FaultBudget, isFault } from "../../engine/schedule/faults.ts";
import type { Move, Schedule } from "../../engine/schedule/move.ts";
import { threadName } from "../../engine/trace/analysis/spelling.ts";
import { useShortcuts } from "../app/shortcuts.ts";
import { useLanguage, useMessages } from "../i18n/messages.ts";
import { spell } from "../share/steps.ts";
import { Icon } from "../styles/Icon.tsx";
import { useNarrator } from "../trace/words.ts";
import { listInWords } from "./budget-words.ts";
import { messages } from "./messages.ts";
import { NodeFaults } from "./NodeFaults.tsx";
import { actionsAmong, affords, offersOf } from "./offers.ts";
import type { Snapshot } from "./snapshot.ts";
import { ThreadCard } from "./ThreadCard.tsx";

interface Props {
  readonly view: Snapshot;
  readonly budget: FaultBudget | undefined;
  readonly tools: ReactNode;
  /** `choose` is asked once earlier moves have been made, so it may see a later position than `view`. */
  readonly onPlay: (choose: (view: Snapshot) => Schedule | undefined) => void;
}

/** Past this many threads, cards shrink so that the timeline stays in sight. */
const ROOMY_THREADS = 4;
const DIGITS = [..."1234567890"];

/** Every move that the learner can make. */
export function Board({ view, budget, tools, onPlay }: Props) {
  const t = useMessages(messages);
  const language = useLanguage();
  const teller = useNarrator(view.trace);

  const allows = (board: Snapshot, { kind }: Move) => !isFault(kind) || affords(board, budget, kind);
  const allowedWait = (board: Snapshot) =>
    board.wait && affords(board, budget, "pause", board.wait.pauses.length) ? board.wait : undefined;

  const onMove = (chosen: Move) =>
    onPlay((board) =>
      allows(board, chosen) && board.moves.some((move) => spell(move) === spell(chosen))
        ? [chosen]
        : undefined,
    );
  const runThread = (thread: number) =>
    onPlay((board) => {
      const [action] = actionsAmong(offersOf(board, thread));
      return action && [action.move];
    });
  const passTime = () => onPlay((board) => allowedWait(board)?.moves);
  useShortcuts({
    ...Object.fromEntries(DIGITS.map((digit, thread) => [digit, () => runThread(thread)])),
    t: passTime,
  });

  const { wait } = view;
  const crowded = view.threads.length > ROOMY_THREADS;
  const stalled = listInWords((wait?.pauses ?? []).map(threadName), language);
  return (
    <>
      <ul className={`thread-cards plain-list ${crowded ? "crowded" : ""}`} aria-label={t("threads")}>
        {view.threads.map((status) => (
          <ThreadCard
            key={status.thread}
            status={status}
            offers={offersOf(view, status.thread).filter(({ move }) => allows(view, move))}
            narrator={teller}
            crowded={crowded}
            onMove={onMove}
          />
        ))}
      </ul>
      <NodeFaults
        moves={view.moves.filter((move) => "node" in move).filter((move) => allows(view, move))}
        folded={!budget}
        onMove={onMove}
      />
      <div className="step-bar row spread">
        {wait && (
          <button
            type="button"
            className={`pass-time button ${stalled ? "" : "primary"}`}
            aria-disabled={!allowedWait(view)}
            onClick={passTime}
          >
            <Icon name="clock" />
            <span>
              {t("tick", { ms: wait.ms })}{" "}
              {stalled && (
                <small>{t(allowedWait(view) ? "tickPauses" : "clockHeld", { threads: stalled })}</small>
              )}
            </span>
          </button>
        )}
        {tools}
      </div>
    </>
  );
}
