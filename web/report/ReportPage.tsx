import { useLayoutEffect } from "react";
import type { Report } from "../../server/wire/report.ts";
import { useTitle } from "../app/title.ts";
import { useLanguage } from "../i18n/messages.ts";
import { TraceView } from "../trace/TraceView.tsx";
import { Searches } from "./Searches.tsx";

export function ReportPage({ report }: { readonly report: Report }) {
  const language = useLanguage();
  useTitle(report.title);
  useLayoutEffect(() => {
    document.documentElement.lang = language === "zh" ? "zh-Hans" : language;
  }, [language]);
  return (
    <main className="page stack">
      <h1>{report.title}</h1>
      {report.kind === "run" ? (
        <TraceView trace={report.trace} source={report.source} abandoned />
      ) : (
        <Searches {...report} />
      )}
    </main>
  );
}
