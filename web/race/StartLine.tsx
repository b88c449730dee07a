import type { ReactNode } from "react";
import type { Subject } from "../../engine/trace/trace.ts";
import { useMessages } from "../i18n/messages.ts";
import { Icon } from "../styles/Icon.tsx";
import { TraceFrame } from "../trace/TraceFrame.tsx";
import { messages } from "./messages.ts";

const LANES_SHOWN = 10;

interface Props {
  readonly subject: Subject;
  readonly code: string;
  readonly onStart: () => void;
  readonly children?: ReactNode;
}

/** What the Race tab shows before the first race: empty lanes, beside the code that each thread will run. */
export function StartLine({ subject: { threads }, code, onStart, children }: Props) {
  const t = useMessages(messages);
  const lanes = Array.from({ length: Math.min(threads, LANES_SHOWN) }, (_, thread) => thread);
  return (
    <TraceFrame source={code}>
      <div className="start-line card">
        <div className="start-lanes" aria-hidden="true">
          {lanes.map((thread) => (
            <span key={thread} style={{ color: `var(--thread-${thread})` }}>
              T{thread + 1}
            </span>
          ))}
        </div>
        <div className="start-call stack">
          <h2>{t("ready", { threads })}</h2>
          <p className="muted">{t("readyDetail")}</p>
          <button type="button" className="button primary large" onClick={onStart}>
            <Icon name="play" />
            {t("start")}
          </button>
        </div>
      </div>
      {children}
    </TraceFrame>
  );
}
