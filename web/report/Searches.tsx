import { useState } from "react";
import type { Report } from "../../server/wire/report.ts";
import { Conditions } from "../explore/Conditions.tsx";
import { messages } from "../explore/messages.ts";
import { OutcomeTable } from "../explore/OutcomeTable.tsx";
import { SearchVerdict } from "../explore/SearchVerdict.tsx";
import { useLanguage, useMessages } from "../i18n/messages.ts";
import { budgetInWords } from "../step/budget-words.ts";
import { TraceView } from "../trace/TraceView.tsx";
import "../explore/explore.css";

interface ChoiceProps {
  readonly label: string;
  readonly options: readonly string[];
  readonly chosen: number;
  readonly onChoose: (index: number) => void;
}

function Choice({ label, options, chosen, onChoose }: ChoiceProps) {
  if (options.length === 0) return null;
  return (
    <nav className="row tight" aria-label={label}>
      {options.map((option, index) => (
        <button
          key={option}
          type="button"
          className={`button ${index === chosen ? "primary" : ""}`}
          aria-pressed={index === chosen}
          onClick={() => onChoose(index)}
        >
          {option}
        </button>
      ))}
    </nav>
  );
}

/** Each search's verdict with its bounds, its outcomes and its counterexamples, judged or not. It opens on the worst. */
export function Searches({ searches, worst, source }: Extract<Report, { kind: "explore" }>) {
  const t = useMessages(messages);
  const language = useLanguage();
  const [chosen, setChosen] = useState({ search: worst, violation: 0 });
  const search = searches[chosen.search];
  if (!search) return null;
  const found = [...search.violations, ...search.observations];
  const shown = found[chosen.violation];
  return (
    <>
      <section className="card stack">
        <Choice
          label={t("budget")}
          options={searches.map(
            (one) =>
              `${t(one.verdict)} · ${one.bounds.late ? t("lateThreads") : budgetInWords(one.bounds.faults, language)}`,
          )}
          chosen={chosen.search}
          onChoose={(search) => setChosen({ search, violation: 0 })}
        />
        <SearchVerdict report={search} />
        <OutcomeTable key={chosen.search} report={search} />
        <Choice
          label={t("counterexamples")}
          options={found.map(({ property }) =>
            search.bounds.judgedBy.includes(property) ? t(property) : `${t(property)} · ${t("unjudged")}`,
          )}
          chosen={chosen.violation}
          onChoose={(violation) => setChosen({ ...chosen, violation })}
        />
        {shown && <Conditions schedule={shown.trace.schedule} delayMs={shown.delayMs} />}
      </section>
      {shown && (
        <TraceView
          key={JSON.stringify(chosen)}
          trace={shown.trace}
          source={source}
          opensOn={search.violations.includes(shown) ? undefined : shown.property}
        />
      )}
    </>
  );
}
