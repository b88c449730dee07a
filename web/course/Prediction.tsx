import type { Trace } from "../../engine/trace/trace.ts";
import { answerTo, type Finding } from "../../lessons/prediction.ts";
import type { LessonTexts } from "../../lessons/texts.ts";
import { useMessages } from "../i18n/messages.ts";
import { Icon } from "../styles/Icon.tsx";
import { messages } from "./messages.ts";
import { Prose } from "./Prose.tsx";

const choicesOf = (texts: LessonTexts) => Object.entries(texts.choices) as [Finding, string][];

interface PredictionProps {
  readonly texts: LessonTexts;
  readonly onGuess: (guess: Finding) => void;
}

export function Prediction({ texts, onGuess }: PredictionProps) {
  return (
    <>
      <h2>
        <Prose text={texts.question} />
      </h2>
      <div className="choices row">
        {choicesOf(texts).map(([finding, text]) => (
          <button key={finding} type="button" className="button" onClick={() => onGuess(finding)}>
            <span>
              <Prose text={text} />
            </span>
          </button>
        ))}
      </div>
    </>
  );
}

interface RevealProps {
  readonly texts: LessonTexts;
  readonly guess: Finding | undefined;
  readonly raced: Trace | undefined;
}

/** The guess beside what the race did. The answer comes from the run, so it can differ from one to the next. */
export function Reveal({ texts, guess, raced }: RevealProps) {
  const t = useMessages(messages);
  const answer = raced && answerTo(texts.choices, raced);
  const verdict = !raced
    ? "racing"
    : !answer
      ? "noAnswer"
      : !guess
        ? "noGuess"
        : guess === answer
          ? "guessedRight"
          : "guessedWrong";
  return (
    <>
      <div className="row">
        <h2>{t(verdict)}</h2>
        <p className={`small muted ${guess ? "answered" : ""}`}>
          <Prose text={texts.question} />
        </p>
      </div>
      <ul className="choices row plain-list">
        {choicesOf(texts).map(([finding, text]) => (
          <li
            key={finding}
            className={finding === answer ? "happened" : finding === guess ? undefined : "muted"}
          >
            {finding === answer && <Icon name="check" />} <Prose text={text} />{" "}
            {finding === answer && <span className="badge">{t("happened")}</span>}{" "}
            {finding === guess && <span className="badge">{t("yourGuess")}</span>}
          </li>
        ))}
      </ul>
    </>
  );
}
