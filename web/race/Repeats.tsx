import { useState } from "react";
import { useMessages } from "../i18n/messages.ts";
import type { ChangeSelection } from "../workbench/selection.ts";
import { REPEATS } from "./live.ts";
import { messages } from "./messages.ts";
import { RunView } from "./RunView.tsx";
import { outcomeText, runsIn, type Tally, withGaps } from "./tally.ts";
import "./repeats.css";

interface Props {
  readonly tallies: readonly Tally[];
  readonly onChange: ChangeSelection;
}

/** A histogram of live runs by outcome. A bar opens the first of its runs. */
export default function Repeats({ tallies, onChange }: Props) {
  const t = useMessages(messages);
  const [opened, setOpened] = useState<string>();
  const runs = runsIn(tallies);
  const broken = tallies.reduce((sum, tally) => sum + tally.broken, 0);
  const tallest = Math.max(...tallies.map((tally) => tally.runs));
  const subject = tallies[0]?.trace?.subject;
  const allPaid =
    subject?.ledger && Number(subject.params[subject.ledger.key]) - subject.threads * subject.ledger.amount;
  const trace = tallies.find((tally) => outcomeText(tally.outcome) === opened)?.trace;

  return (
    <>
      <section className="card stack" aria-label={t("histogram")}>
        <div className="row spread">
          <h2 className={broken > 0 ? "bad" : "good"}>{t("repeated", { runs, broken })}</h2>
          {runs < REPEATS && <progress value={runs} max={REPEATS} aria-label={t("progress")} />}
        </div>
        <div className={`histogram scroll-x ${trace ? "low" : ""}`}>
          {withGaps(tallies, subject).map((tally) => {
            const outcome = outcomeText(tally.outcome);
            const tone = tally.runs === 0 ? "muted" : tally.broken > 0 ? "bad" : "good";
            return (
              <button
                key={outcome}
                type="button"
                className={tone}
                disabled={!tally.trace}
                aria-pressed={outcome === opened}
                aria-label={t("bar", { outcome, runs: tally.runs, broken: tally.broken })}
                onClick={() => setOpened(outcome)}
              >
                <span className="histogram-column">
                  {tally.runs > 0 && t("runs", { runs: tally.runs })}
                  <span className="histogram-bar" style={{ flexBasis: `${(tally.runs / tallest) * 75}%` }} />
                </span>
                <span className="histogram-outcome">
                  {outcome}
                  <small>
                    {tally.runs > 0
                      ? t(tally.broken > 0 ? "wrong" : "right")
                      : tally.outcome === allPaid && t("due")}
                  </small>
                </span>
              </button>
            );
          })}
        </div>
        <p className="small muted">
          {t(subject?.ledger ? "byBalance" : "byOutcome")}{" "}
          {broken === 0 ? t("noProof") : tallies.length <= 2 && t("tryJitter")}
        </p>
      </section>
      {trace && <RunView key={opened} trace={trace} onChange={onChange} />}
    </>
  );
}
