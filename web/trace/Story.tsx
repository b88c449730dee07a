import { memo, useState } from "react";
import type { Finding } from "../../engine/trace/analysis/finding.ts";
import { Icon } from "../styles/Icon.tsx";
import type { Presentation } from "./presentation.ts";

const FIRST = 12;
const MORE = 200;

const narrows = (one: Finding) =>
  one.kind === "evened" ||
  one.kind === "not-owed" ||
  (one.kind === "lost-update" && one.facts.effect === "restored");

/** Every finding in order. Each change in what the balance is off by is one row, and a click selects its event. */
export const Story = memo(
  ({
    presentation,
    happened,
    onFinding,
  }: {
    readonly presentation: Presentation;
    /** How many of the findings lie before the cursor. */
    readonly happened: number;
    onFinding(finding: Finding): void;
  }) => {
    const { analysis, words, t } = presentation;
    const { findings } = analysis;
    const [limit, setLimit] = useState(FIRST);
    if (findings.length === 0) return null;
    return (
      <div className="card story">
        <p className="eyebrow">{t("story")}</p>
        <ol className="plain-list">
          {findings.slice(0, limit).map((one, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: several findings may share an event and a kind
            <li key={index} className={index < happened ? undefined : "muted"}>
              <button type="button" onClick={() => onFinding(one)}>
                <span className={one.tone === "plain" ? "muted" : one.tone}>
                  <Icon name={one.tone === "bad" ? "cross" : one.tone === "warn" ? "bolt" : "next"} />
                </span>
                <span>{words.sentence(one)}</span>
                {!!one.amount && (
                  <b className={`badge ${narrows(one) ? "" : "bad"}`}>
                    {t(narrows(one) ? "madeUp" : one.amount > 0 ? "missing" : "extra", {
                      amount: Math.abs(one.amount),
                    })}
                  </b>
                )}
              </button>
            </li>
          ))}
        </ol>
        {findings.length > limit && (
          <button type="button" className="button small" onClick={() => setLimit(limit + MORE)}>
            {t("more", { count: findings.length - limit })}
          </button>
        )}
      </div>
    );
  },
);
