import { lastBefore } from "../../engine/trace/analysis/series.ts";
import { clip, threadName } from "../../engine/trace/analysis/spelling.ts";
import { Icon } from "../styles/Icon.tsx";
import type { Moment, Presentation } from "./presentation.ts";

interface Props {
  readonly presentation: Presentation;
  readonly moment: Moment;
  readonly playing: boolean;
  /** Absent where the evidence is not listed. */
  readonly onPick?: ((seq: number) => void) | undefined;
}

/** The figures, the verdict and its sentence, all as of the cursor. */
export function Verdict({ presentation, moment, playing, onPick }: Props) {
  const { analysis, words, t, marks } = presentation;
  const { trace, ledger } = analysis;
  const { cursor, sentence, evidence } = moment;
  const over = cursor >= trace.events.length;
  const balance = ledger && lastBefore(ledger.balances, cursor);
  const failed = trace.violations.some(({ judged, seq }) => judged && (seq < cursor || over));
  const astray = trace.verdict !== "holds" && (ledger?.entries[0]?.seq ?? cursor) < cursor;
  const tone = failed || astray ? "bad" : over && trace.verdict === "holds" ? "good" : "muted";
  const overdrawn = analysis.findings.some(
    (one) =>
      (one.kind === "below-zero" || one.kind === "stale-check") &&
      one.facts.key === ledger?.key &&
      one.seq < cursor,
  );
  const outcome = over ? trace.ending?.outcome : undefined;

  const describe = (seq: number) => {
    const event = trace.events[seq];
    const mark = lastBefore(marks, seq + 1);
    if (mark?.seq === seq) return { who: threadName(mark.thread), what: mark.label, icon: mark.icon };
    return {
      who: event && "thread" in event ? threadName(event.thread) : "",
      what: event ? clip(words.event(event), 32) : "",
    };
  };

  return (
    <div className="verdict" aria-live={playing ? "off" : "polite"}>
      <div className="verdict-figures">
        {balance && (
          <>
            <span>
              {ledger.key === "balance" ? t("balance") : words.text(ledger.key)}{" "}
              <b
                className={`figure ${balance.actual === balance.due && !overdrawn ? "" : "bad"}`}
                data-testid="balance"
              >
                {balance.actual}
              </b>
            </span>
            <span>
              {t("expected")}{" "}
              <b className="figure">{overdrawn && balance.actual === balance.due ? "≥ 0" : balance.due}</b>
            </span>
          </>
        )}
        {!ledger && outcome != null && (
          <span>
            {t("outcome")} <b data-testid="outcome">{clip(words.text(JSON.stringify(outcome)), 48)}</b>
          </span>
        )}
        <strong className={`badge ${tone}`} data-testid="headline">
          {tone !== "muted" && <Icon name={tone === "bad" ? "cross" : "check"} />}
          {words.headline(cursor)}
        </strong>
      </div>
      <div className="verdict-why">
        <p data-testid="sentence">{sentence}</p>
        {onPick && evidence.length > 1 && (
          <ol className="evidence" aria-label={t("evidence")}>
            {evidence.map((seq, index) => {
              const { who, what, icon } = describe(seq);
              return (
                <li key={seq}>
                  <button type="button" onClick={() => onPick(seq)}>
                    <i>{index + 1}</i> <b>{who}</b> {icon && <Icon name={icon} />} {what}
                  </button>
                </li>
              );
            })}
          </ol>
        )}
      </div>
    </div>
  );
}
