import { useState } from "react";
import { narrator } from "../../../engine/trace/analysis/narrator.ts";
import type { RoundActivity } from "../../../server/wire/room-responses.ts";
import { useLanguage, useMessages } from "../../i18n/messages.ts";
import { useStore } from "../../storage/store.ts";
import { messages } from "../messages.ts";
import { Problem } from "../Problem.tsx";
import type { Answer } from "../room-connection.ts";
import { useExhibit } from "../stage/exhibit.ts";
import { Heading } from "../stage/Heading.tsx";
import { Seats, threadColour } from "../stage/Seats.tsx";
import { Following } from "./Following.tsx";
import type { PhoneProps } from "./Phone.tsx";

/** On a quick network the next command is ready before the second half of a double tap lands. */
const REST_MS = 500;

export function MyThread({ link, you, stage }: PhoneProps<RoundActivity>) {
  const t = useMessages(messages);
  const language = useLanguage();
  const view = useStore(link.view);
  const trace = useExhibit(view);
  const [resting, setResting] = useState(false);
  const [answer, setAnswer] = useState<Answer>();
  const thread = stage.seats.findIndex(({ learner }) => learner?.id === you.id);
  const seat = stage.seats[thread];
  const words = trace && narrator(trace, language);

  async function tap(sent: number) {
    setResting(true);
    const rested = new Promise((resolve) => setTimeout(resolve, REST_MS));
    setAnswer(await link.ask({ type: "tap", activity: stage.activity, thread, sent }));
    await rested;
    setResting(false);
  }

  return (
    <>
      <Heading stage={stage}>{seat ? t("round.youAre", { thread: thread + 1 }) : t("round.watch")}</Heading>
      {seat && words && (
        <div className="card stack my-thread" style={threadColour(thread)}>
          <p role="status">
            {seat.last ? (
              <>
                <code>{words.command(seat.last.command)}</code>
                <span className="reply">{t("round.replied", { reply: words.reply(seat.last.reply) })}</span>
              </>
            ) : (
              t("round.begin")
            )}
          </p>
          {seat.next ? (
            <button
              type="button"
              className="button primary tap"
              disabled={resting || !view.online}
              onClick={() => tap(seat.sent)}
            >
              <span>{t("round.send")}</span>
              <code>{words.command(seat.next)}</code>
            </button>
          ) : (
            <p className={`notice tap ${seat.ended ? "" : "warn"}`}>
              {t(seat.ended ? "round.youEnded" : "round.youWait")}
            </p>
          )}
          {answer !== "offline" && <Problem answer={answer} />}
        </div>
      )}
      {trace && <Following link={link} topic={stage} compact />}
      <Seats round={stage} trace={trace} />
    </>
  );
}
