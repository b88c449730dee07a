import type { SearchReport } from "../../engine/explore/report.ts";
import { narrator } from "../../engine/trace/analysis/narrator.ts";
import { useLanguage, useMessages } from "../i18n/messages.ts";
import { encodeSteps } from "../share/steps.ts";
import { Icon } from "../styles/Icon.tsx";
import { messages } from "./messages.ts";

interface Props {
  readonly report: SearchReport;
  readonly onOpen: (steps: string) => void;
}

export function Counterexamples({ report: { violations, observations, stoppedBy }, onOpen }: Props) {
  const t = useMessages(messages);
  const language = useLanguage();
  const found = [...violations, ...observations];
  if (found.length === 0) return null;
  return (
    <section className="card stack">
      <h2>{t(stoppedBy ? "failuresSoFar" : "counterexamples")}</h2>
      <ul className="plain-list stack">
        {found.map(({ property, message, trace }) => {
          const violation = trace.violations.find((violation) => violation.property === property);
          const judged = trace.subject.judgedBy.includes(property);
          return (
            <li key={property} className="counterexample" data-property={property}>
              <div>
                <h3 className={judged ? "bad" : "warn"}>
                  {t(property)} {!judged && <span className="badge">{t("unjudged")}</span>}
                </h3>
                <p className="small">
                  {violation ? narrator(trace, language).violation(violation) : message}
                </p>
              </div>
              <button
                type="button"
                className="button"
                onClick={() => onOpen(encodeSteps(trace.schedule ?? [], trace))}
              >
                {t("watch")} <Icon name="next" />
              </button>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
