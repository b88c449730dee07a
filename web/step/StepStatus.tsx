import type { FaultBudget } from "../../engine/schedule/faults.ts";
import { Conditions } from "../explore/Conditions.tsx";
import { messages as exploreMessages } from "../explore/messages.ts";
import { useLanguage, useMessages } from "../i18n/messages.ts";
import { messages as shareMessages } from "../share/messages.ts";
import { Icon } from "../styles/Icon.tsx";
import { budgetInWords, listInWords } from "./budget-words.ts";
import { messages } from "./messages.ts";
import type { Showing } from "./show-me.ts";
import type { Stepping } from "./stepping.ts";

interface Props {
  readonly state: Stepping;
  readonly budget: FaultBudget | undefined;
  readonly showing: Showing | undefined;
  /** Nothing is broken yet, but every way on from here will be. */
  readonly mustBreak: boolean;
  /** Why breaking it from this position earns no credit. */
  readonly shortfall: "helped" | "overBudget" | undefined;
}

/** The one thing to tell the learner about where they stand. */
function adviceOf({ state: { head, view }, showing, mustBreak, shortfall }: Props) {
  const { verdict, ending, violations } = head.trace;
  // A lock fails some moves before the data does, and until then the figures look fine.
  const harmToCome =
    !ending && violations.some(({ property, judged }) => judged && property === "two-holders");
  if (showing && !(harmToCome && view === head && showing !== "looking")) return showing;
  if (view !== head) return "branching";
  if (shortfall && !showing && (verdict === "broken" || mustBreak)) return shortfall;
  if (harmToCome) return "harmToCome";
  if (mustBreak) return "mustBreak";
  if (verdict !== "holds") return undefined;
  return violations.length > 0 ? "otherHarm" : "survived";
}

/** Which properties have broken, and what to do next. The timeline just below says why. */
export function StepStatus(props: Props) {
  const { state, budget, showing } = props;
  const { head, linkError } = state;
  const t = useMessages(messages);
  const propertyName = useMessages(exploreMessages);
  const linkFault = useMessages(shareMessages);
  const language = useLanguage();
  const { trace } = head;
  const broken = new Map(trace.violations.map(({ property, judged }) => [property, judged]));
  const faults = budget ? budgetInWords(budget, language) : t("oneOfEach");
  const properties = listInWords(
    trace.subject.judgedBy.map((property) => propertyName(property)),
    language,
  );
  const advice = adviceOf(props);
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
      <Conditions schedule={head.schedule} />
      <p className="step-standing row small">
        {[...broken].map(([property, judged]) => (
          <span key={property} className={`badge ${judged ? "bad" : "warn"}`}>
            <Icon name="cross" /> {t(judged ? "broken" : "seen", { property: propertyName(property) })}
          </span>
        ))}
        {advice && <span>{t(advice, { threads: trace.subject.threads, faults, properties })}</span>}
      </p>
    </div>
  );
}
