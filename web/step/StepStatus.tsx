import type { FaultBudget } from "../../engine/schedule/faults.ts";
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

/** Which properties have broken, and what to do next. The timeline just below says why. */
export function StepStatus({ state: { head, view, linkError }, budget, showing }: Props) {
  const t = useMessages(messages);
  const propertyName = useMessages(exploreMessages);
  const linkFault = useMessages(shareMessages);
  const language = useLanguage();
  const { trace } = head;
  const broken = new Map(trace.violations.map(({ property, judged }) => [property, judged]));
  const faults = budget ? budgetInWords(budget, language) : t("oneOfEach");
  // The lock fails some moves before the data does, and until then the figures look fine.
  const harmToCome = view === head && !trace.ending && broken.get("two-holders");
  const standing = view !== head ? "branching" : trace.verdict === "holds" && "survived";
  const advice = harmToCome && showing !== "looking" ? "harmToCome" : (showing ?? standing);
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
      <p className="step-standing row small">
        {[...broken].map(([property, judged]) => (
          <span key={property} className={`badge ${judged ? "bad" : "warn"}`}>
            <Icon name="cross" /> {t(judged ? "broken" : "seen", { property: propertyName(property) })}
          </span>
        ))}
        {advice && <span>{t(advice, { threads: trace.subject.threads, faults })}</span>}
      </p>
    </div>
  );
}
