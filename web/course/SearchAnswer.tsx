import type { SearchReport } from "../../engine/search/report.ts";
import { VERDICT_TONES } from "../explore/VerdictName.tsx";
import { useMessages } from "../i18n/messages.ts";
import { useStore } from "../storage/store.ts";
import type { Stage } from "../workbench/selection.ts";
import { messages } from "./messages.ts";
import { milestonesLeft, progress, STAGE_OF } from "./progress.ts";

interface Props {
  readonly lesson: string;
  /** The search on screen, if it is of the fix and covers the lesson's faults. */
  readonly report: SearchReport | undefined;
  readonly onGo: (stage: Stage) => void;
}

/** The last stage: whether the fix holds, and what is left to do before the lesson counts as finished. */
export function SearchAnswer({ lesson, report, onGo }: Props) {
  const t = useMessages(messages);
  const left = milestonesLeft(useStore(progress), lesson).filter((milestone) => milestone !== "searched");
  return (
    <>
      <h2>{t("searchIntro")}</h2>
      {report ? (
        <p className={VERDICT_TONES[report.verdict]}>
          {t(`search-${report.verdict}`, { threads: report.bounds.threads })}
        </p>
      ) : (
        <p className="muted">{t("searching")}</p>
      )}
      {left.length > 0 && (
        <p className="row small" data-testid="left-to-do">
          {t("leftToDo")}
          {left.map((milestone) => (
            <button
              key={milestone}
              type="button"
              className="button small"
              onClick={() => onGo(STAGE_OF[milestone])}
            >
              {t(`to-${milestone}`)}
            </button>
          ))}
        </p>
      )}
    </>
  );
}
