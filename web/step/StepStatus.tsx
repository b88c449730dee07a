import type { FaultBudget } from "../../engine/schedule/faults.ts";
import { narrator } from "../../engine/trace/analysis/narrator.ts";
import { messages as exploreMessages } from "../explore/messages.ts";
import { useLanguage, useMessages } from "../i18n/messages.ts";
import { messages as shareMessages } from "../share/messages.ts";
import { Icon } from "../styles/Icon.tsx";
import { budgetInWords } from "./budget-words.ts";
import { messages } from "./messages.ts";
import type { Showing } from "./show-me.ts";
import type { Stepping } from "./stepping.ts";

interface Props {
  readonly state: Stepping;
  readonly budget: FaultBudget | undefined;
  readonly showing: Showing | undefined;
}

/** What has just come of the learner's moves. */
export function StepStatus({ state: { head, view, linkError }, budget, showing }: Props) {
  const t = useMessages(messages);
  const propertyName = useMessages(exploreMessages);
  const linkFault = useMessages(shareMessages);
  const language = useLanguage();
  const { trace } = view;
  const firsts = trace.violations.filter(
    (violation) => violation === trace.violations.find(({ property }) => property === violation.property),
  );
  const faults = budget ? budgetInWords(budget, language) : t("oneOfEach");
  return (
    <div className="stack tight" role="status" data-testid="step-status">
      {linkError && (
        <p className="notice bad">
          {linkFault(linkError.fault, linkError.values)} {linkFault("startedAfresh")}
        </p>
      )}
      {head.schedule.length === 0 && !showing && (
        <p className="notice">
          <strong>{t("invitation")}</strong>{" "}
          {budget && Object.values(budget).some(Boolean) && t("allowed", { faults })}
        </p>
      )}
      {showing && <p className="notice">{t(showing, { threads: trace.subject.threads, faults })}</p>}
      {view !== head && <p className="notice">{t("branching")}</p>}
      {firsts.map((violation) => (
        <p key={violation.property} className={`notice ${violation.judged ? "bad" : "warn"}`}>
          <strong>
            <Icon name="cross" />{" "}
            {t(violation.judged ? "broken" : "seen", { property: propertyName(violation.property) })}
          </strong>{" "}
          {narrator(trace, language).violation(violation)}
        </p>
      ))}
      {trace.verdict === "holds" && (
        <p className="notice good">
          <Icon name="check" /> {t("survived")}
        </p>
      )}
    </div>
  );
}
