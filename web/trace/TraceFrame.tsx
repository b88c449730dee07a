import type { ReactNode } from "react";
import { SourceView } from "./SourceView.tsx";
import "./trace.css";

interface Props {
  readonly side?: ReactNode;
  readonly source?: string | undefined;
  readonly children: ReactNode;
}

/** The two columns of every mode: the evidence, and the code beside it. */
export function TraceFrame({ side, source, children }: Props) {
  return (
    <div className="trace-frame">
      <div className="trace-main stack">{children}</div>
      <div className="trace-side stack">
        {side}
        {source !== undefined && <SourceView text={source} />}
      </div>
    </div>
  );
}
