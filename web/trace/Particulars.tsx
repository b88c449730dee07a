import { useState } from "react";
import type { Finding } from "../../engine/trace/analysis/finding.ts";
import { EventTable } from "./EventTable.tsx";
import { Story } from "./Story.tsx";
import type { Moment, Telling } from "./telling.ts";
import "./particulars.css";

interface Props {
  readonly telling: Telling;
  readonly moment: Moment;
  onFinding(finding: Finding): void;
  onSeek(cursor: number): void;
}

/** What lies below the chart, and so can load after it. */
export default function Particulars({ telling, moment, onFinding, onSeek }: Props) {
  const [listed, setListed] = useState(false);
  return (
    <>
      <Story telling={telling} onFinding={onFinding} />
      <details className="card" onToggle={({ currentTarget }) => setListed(currentTarget.open)}>
        <summary className="eyebrow">
          {telling.t("events", { count: telling.analysis.trace.events.length })}
        </summary>
        {listed && <EventTable telling={telling} moment={moment} onSeek={onSeek} />}
      </details>
    </>
  );
}
