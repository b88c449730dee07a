import type { PollActivity } from "../../../server/wire/room-responses.ts";
import { useMessages } from "../../i18n/messages.ts";
import { GuessChart } from "../activity/GuessChart.tsx";
import { Question } from "../activity/Question.tsx";
import { messages } from "../messages.ts";
import { Following } from "./Following.tsx";
import type { PhoneProps } from "./props.ts";

export function Vote({ connection, you, current, outbox }: PhoneProps<PollActivity>) {
  const t = useMessages(messages);
  const { activity, choices, result } = current;
  const counted = you.activity === activity ? you.guess : undefined;
  const unsent = outbox.unsent.find((request) => request.type === "vote" && request.activity === activity);
  const chosen = unsent?.type === "vote" ? unsent.guess : counted;

  function standing() {
    if (result && counted === undefined) return t("poll.missed");
    if (chosen === undefined) return t("poll.choose");
    if (result)
      return t(counted === result.outcome ? "poll.youRight" : "poll.youWrong", {
        guess: counted ?? chosen,
        outcome: result.outcome,
      });
    return t(unsent ? "poll.sending" : "poll.counted", { guess: chosen });
  }

  const good = result ? counted === result.outcome : chosen !== undefined && !unsent;
  return (
    <>
      <Question poll={current} />
      <p className={`notice ${good ? "good" : ""}`} role="status">
        {standing()}
      </p>
      {!result && (
        <fieldset className="ballot" aria-label={t("poll.balance")}>
          {choices.map((guess) => (
            <button
              key={guess}
              type="button"
              className="button"
              aria-pressed={guess === chosen}
              onClick={() => outbox.post({ type: "vote", activity, guess })}
            >
              {t("number", { value: guess })}
            </button>
          ))}
        </fieldset>
      )}
      <Following connection={connection} topic={current} compact />
      {result && <GuessChart poll={current} result={result} mine={counted} />}
    </>
  );
}
