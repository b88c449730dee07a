import type { Analysis } from "../../../engine/trace/analysis/analyse.ts";
import type { Narrator } from "../../../engine/trace/analysis/narrator.ts";
import { lastBefore } from "../../../engine/trace/analysis/series.ts";
import { clip } from "../../../engine/trace/analysis/spelling.ts";
import { useLanguage } from "../../i18n/messages.ts";
import { Icon } from "../../styles/Icon.tsx";
import type { Say } from "../layout/marks.ts";
import type { Moment } from "../moment.ts";

interface Props {
  readonly analysis: Analysis;
  readonly words: Narrator;
  readonly t: Say;
  readonly cursor: number;
  readonly moment: Moment;
  readonly playing: boolean;
}

/** The balance, the verdict and its sentence, all as of the cursor. */
export function Verdict({
  analysis: { trace, ledger },
  words,
  t,
  cursor,
  moment: { tone, sentence },
  playing,
}: Props) {
  const language = useLanguage();
  const balance = ledger && lastBefore(ledger.balances, cursor);
  const outcome = cursor >= trace.events.length ? trace.ending?.outcome : undefined;
  return (
    <div className="verdict" data-tone={tone}>
      {balance && (
        <dl className="verdict-figures">
          <div>
            <dt>{t("balance")}</dt>
            <dd
              data-testid="balance"
              className={tone === "bad" && balance.actual !== balance.due ? "bad" : undefined}
            >
              {balance.actual.toLocaleString(language)}
            </dd>
          </div>
          <div className="muted">
            <dt>{t("expected")}</dt>
            <dd data-testid="due">{balance.due.toLocaleString(language)}</dd>
          </div>
        </dl>
      )}
      {!balance && outcome != null && (
        <dl className="verdict-figures">
          <div>
            <dt>{t("outcome")}</dt>
            <dd data-testid="balance" className={typeof outcome === "number" ? undefined : "wordy"}>
              {clip(words.withTokens(JSON.stringify(outcome)), 40)}
            </dd>
          </div>
        </dl>
      )}
      <div className="verdict-words" aria-live={playing ? "off" : "polite"}>
        <p className="verdict-headline">
          {tone !== "plain" && <Icon name={tone === "good" ? "check" : "cross"} />} {words.headline(cursor)}
        </p>
        <p data-testid="sentence">{sentence || t("nothingYet")}</p>
      </div>
    </div>
  );
}
