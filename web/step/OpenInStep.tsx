import type { Trace } from "../../engine/trace/trace.ts";
import { useMessages } from "../i18n/messages.ts";
import { encodeSteps } from "../share/steps.ts";
import { useTask } from "../socket/use-task.ts";
import { Icon } from "../styles/Icon.tsx";
import { EngineFailure } from "../worker/EngineFailure.tsx";
import { lessonBehind } from "../worker/source.ts";
import { messages } from "./messages.ts";
import { scheduleUpTo } from "./stepping.ts";

/** The cost of a move grows with the number of threads, so a larger run would take many seconds to repeat. */
const MOST_THREADS = 100;

interface Props {
  readonly trace: Trace;
  /** How many of its events to keep. */
  readonly cursor?: number | undefined;
  /** Asks for these steps to be shown in Step, with the threads and parameters of `trace.subject`. */
  readonly onOpen: (steps: string) => void;
}

/** Takes over a recorded run from the cursor on. */
export default function OpenInStep({ trace, cursor = trace.events.length, onOpen }: Props) {
  const t = useMessages(messages);
  const { job, start } = useTask<never>();
  const source = lessonBehind(trace.subject);
  if (!source) return null;
  if (trace.subject.threads > MOST_THREADS) {
    return <span className="small muted">{t("tooManyThreads", { most: MOST_THREADS })}</span>;
  }
  const open = () =>
    start(async (_, signal) => {
      const schedule = await scheduleUpTo(source, trace, cursor);
      if (!signal.aborted) onOpen(encodeSteps(schedule));
    });
  return (
    <>
      <button type="button" className="button small" disabled={job.status === "running"} onClick={open}>
        <Icon name="edit" /> {t("takeOver")}
      </button>
      {job.status === "failed" && <EngineFailure error={job.error} title={t("cannotTakeOver")} />}
    </>
  );
}
