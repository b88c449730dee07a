import type { PollActivity } from "../../../server/wire/room-responses.ts";
import { useMessages } from "../../i18n/messages.ts";
import { GuessChart } from "../activity/GuessChart.tsx";
import { Question } from "../activity/Question.tsx";
import { messages } from "../messages.ts";
import type { TeacherProps } from "./controls.ts";
import { Led } from "./Led.tsx";
import { awaitsVotes } from "./plan.ts";

export function PollBoard({ current, room, controls }: TeacherProps & { readonly current: PollActivity }) {
  const t = useMessages(messages);
  const voted = room.roster.learners.filter(({ voted }) => voted).length;
  const voters = room.roster.learners.filter(({ voted, present }) => voted || present).length;
  if (current.result) {
    return (
      <div className="split">
        <div className="stack">
          <GuessChart poll={current} result={current.result} />
          <button
            type="button"
            className="button desk-only"
            onClick={() => controls.order({ type: "poll", lesson: current.lesson, variant: current.variant })}
          >
            {t("poll.again")}
          </button>
        </div>
        <Led controls={controls} topic={current} compact />
      </div>
    );
  }
  return (
    <div className="split even">
      <div className="stack loose">
        <Question poll={current} />
        <div className="card stack">
          <p className="figure" role="status">
            {t("poll.voted", { voted, voters })}
          </p>
          <progress value={voted} max={Math.max(1, voters)} aria-label={t("poll.votes")} />
          <p className="muted">{t("poll.hidden")}</p>
          {awaitsVotes(room.roster) && (
            <button
              type="button"
              className="button quiet"
              disabled={!controls.ready}
              onClick={() => controls.order({ type: "reveal", activity: current.activity })}
            >
              {t("poll.skip")}
            </button>
          )}
        </div>
      </div>
      <Led controls={controls} topic={current} />
    </div>
  );
}
