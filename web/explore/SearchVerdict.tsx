import type { SearchReport } from "../../engine/search/report.ts";
import { useLanguage, useMessages } from "../i18n/messages.ts";
import { outcomeText } from "../race/tally.ts";
import { budgetInWords, listInWords } from "../step/budget-words.ts";
import { messages } from "./messages.ts";
import { VERDICT_TONES, VerdictName } from "./VerdictName.tsx";

/** The one outcome that is always right, where it is the others that break the verdict. */
function rightOutcome({ outcomes, violations }: SearchReport) {
  if (!violations.some(({ property }) => property === "check")) return undefined;
  const right = outcomes.filter((outcome) => !outcome.failsCheck);
  return right.length === 1 && outcomes.length > 1 ? right[0] : undefined;
}

/** A search's verdict, never without its bounds. */
export function SearchVerdict({ report }: { readonly report: SearchReport }) {
  const t = useMessages(messages);
  const language = useLanguage();
  const { verdict, bounds, stoppedBy, schedules, states, elapsedMs, unchecked, unusedLocks } = report;
  const exactly = (count: string) => BigInt(count).toLocaleString(language);
  const right = rightOutcome(report);
  const terms = [
    t("checked", {
      properties: listInWords(
        bounds.judgedBy.map((name) => t(name)),
        language,
      ),
    }),
    t("separate"),
    bounds.randomness && t("seeded"),
    bounds.opaqueTokens && t("opaqueTokens"),
    bounds.replicaLag !== undefined && t("replicaLag", { writes: bounds.replicaLag }),
    t("effort", { states, ms: elapsedMs }),
    !stoppedBy && (schedules ? t("covered", { total: exactly(schedules) }) : t("endless")),
  ];
  return (
    <div
      className="stack tight"
      data-testid="search-verdict"
      data-verdict={verdict}
      data-complete={!stoppedBy}
      data-elapsed={elapsedMs}
    >
      <div className="search-headline row">
        <h2 className={VERDICT_TONES[verdict]}>
          <VerdictName verdict={verdict} />
        </h2>
        <p>
          {right?.schedules && schedules
            ? t("rightShare", {
                count: exactly(right.schedules),
                total: exactly(schedules),
                outcome: outcomeText(right.value),
              })
            : t(`${verdict}Sentence`)}
        </p>
      </div>
      {stoppedBy && <p className="notice warn">{t(`stoppedBy${stoppedBy}`, { ...bounds.limits })}</p>}
      {verdict === "holds" && unchecked && <p className="notice warn">{t("unchecked")}</p>}
      {verdict === "holds" &&
        unusedLocks?.map((lock) => (
          <p key={lock} className="notice warn">
            {t("unusedLock", { lock })}
          </p>
        ))}
      <p className="small">
        <strong>
          {t("bounds", { threads: bounds.threads, faults: budgetInWords(bounds.faults, language) })}
        </strong>
      </p>
      <p className="search-terms muted">{terms.filter(Boolean).join(language === "zh" ? "" : " ")}</p>
    </div>
  );
}
