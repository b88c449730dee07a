import type { Schedule } from "../../engine/schedule/move.ts";
import { MAX_REPLAY_THREADS } from "../../server/wire/limits.ts";
import { useMessages } from "../i18n/messages.ts";
import { type LiveRun, streamRun } from "../race/live.ts";
import { FailureNotice } from "../socket/FailureNotice.tsx";
import { useTask } from "../socket/use-task.ts";
import { Icon } from "../styles/Icon.tsx";
import type { LessonSource } from "../worker/source.ts";
import { messages } from "./messages.ts";
import { ReplayResult } from "./ReplayResult.tsx";
import "./share.css";

interface Props {
  readonly lesson: LessonSource;
  readonly schedule: Schedule;
}

/** The Replay button, for use inside a `.row`, with its result below. Give it a new `key` with each schedule. */
export function Replay({ lesson: { kind: _, ...settings }, schedule }: Props) {
  const t = useMessages(messages);
  const { job, start, cancel } = useTask<LiveRun>();
  const replay = () => start(streamRun({ type: "replay", ...settings, schedule }));
  const running = job.status === "running";
  if ((settings.threads ?? 0) > MAX_REPLAY_THREADS) {
    return (
      <p className="small muted">
        {t("tooManyToReplay", { most: MAX_REPLAY_THREADS })} <code>racelab replay</code>
      </p>
    );
  }
  return (
    <>
      <button
        type="button"
        className="button small"
        disabled={schedule.length === 0}
        onClick={running ? cancel : replay}
      >
        <Icon name={running ? "stop" : "server"} /> {t(running ? "cancel" : "replay")}
      </button>
      <div className="replay-report" role="status">
        {running && <p className="notice">{t("replaying")}</p>}
        {job.status === "failed" && <FailureNotice error={job.error} onRetry={replay} />}
        {job.status === "done" && job.value && <ReplayResult {...job.value} />}
      </div>
    </>
  );
}
