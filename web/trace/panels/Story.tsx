import { memo, useState } from "react";
import { type Analysis, isCheck } from "../../../engine/trace/analysis/analyse.ts";
import type { Narrator } from "../../../engine/trace/analysis/narrator.ts";
import type { Say } from "../layout/marks.ts";

const PAGE = 12;

interface Props {
  readonly analysis: Analysis;
  readonly words: Narrator;
  readonly t: Say;
  readonly onPick: (seq: number) => void;
}

/** Every finding, each missing or doubled amount among them, as a button that shows its event. */
export const Story = memo(({ analysis, words, t, onPick }: Props) => {
  const [shown, setShown] = useState(PAGE);
  const all = analysis.findings;
  const findings = all.length > 1 ? all.filter((finding) => !isCheck(finding)) : all;
  if (findings.length === 0) return null;
  return (
    <details className="story card" open>
      <summary>{t("story")}</summary>
      <ol className="plain-list">
        {findings.slice(0, shown).map((finding, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the rows keep no state
          <li key={index}>
            <button type="button" onClick={() => onPick(finding.seq)}>
              <span className={`badge ${finding.tone}`}>
                {finding.amount
                  ? `${finding.amount > 0 ? "+" : "−"}${Math.abs(finding.amount)}`
                  : finding.tone === "bad"
                    ? "✕"
                    : `#${finding.seq + 1}`}
              </span>
              {words.sentence(finding)}
            </button>
          </li>
        ))}
      </ol>
      {findings.length > shown && (
        <button type="button" className="button small" onClick={() => setShown(shown + 10 * PAGE)}>
          {t("more", { count: findings.length - shown })}
        </button>
      )}
    </details>
  );
});
