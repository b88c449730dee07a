import { useState } from "react";
import type { Report } from "../../server/wire/report.ts";
import { messages } from "../explore/messages.ts";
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
  if (options.length < 2) return null;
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

/** Each search's verdict with its bounds, and its counterexamples. It opens on the worst. */
export function Searches({ searches, worst, source }: Extract<Report, { kind: "explore" }>) {
  const t = useMessages(messages);
  const language = useLanguage();
  const [chosen, setChosen] = useState({ search: worst, violation: 0 });
  const search = searches[chosen.search];
  if (!search) return null;
  const trace = search.violations[chosen.violation]?.trace;
  return (
    <>
      <section className="card stack">
        <Choice
          label={t("budget")}
          options={searches.map((one) => `${t(one.verdict)} · ${budgetInWords(one.bounds.faults, language)}`)}
          chosen={chosen.search}
          onChoose={(search) => setChosen({ search, violation: 0 })}
        />
        <SearchVerdict report={search} />
        <Choice
          label={t("counterexamples")}
          options={search.violations.map(({ property }) => t(property))}
          chosen={chosen.violation}
          onChoose={(violation) => setChosen({ ...chosen, violation })}
        />
      </section>
      {trace && <TraceView key={JSON.stringify(chosen)} trace={trace} source={source} />}
    </>
  );
}
