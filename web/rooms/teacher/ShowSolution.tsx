import { lessonOf } from "../../../lessons/catalog.ts";
import type { ChallengeActivity } from "../../../server/wire/room-responses.ts";
import { useMessages } from "../../i18n/messages.ts";
import { useTask } from "../../socket/use-task.ts";
import { EngineFailure } from "../../worker/EngineFailure.tsx";
import { search } from "../../worker/engine.ts";
import { sourceOf } from "../activity/source.ts";
import { messages } from "../messages.ts";
import type { Controls } from "./controls.ts";

/** For a challenge that nobody breaks: the search finds a schedule, and the server checks it like any other. */
export function ShowSolution({
  current,
  controls,
}: {
  readonly current: ChallengeActivity;
  readonly controls: Controls;
}) {
  const t = useMessages(messages);
  const { job, start } = useTask();
  const { activity } = current;
  const shown = Boolean(controls.view.exhibit) && current.showing === null;

  const show = () =>
    start(async (_, signal) => {
      const { violations } = await search(sourceOf(current), {
        faults: lessonOf(current.lesson).faults,
        signal,
      });
      const [schedule] = violations
        .filter(({ trace }) => trace.verdict === "broken")
        .map(({ trace }) => trace.schedule ?? [])
        .sort((a, b) => a.length - b.length);
      if (signal.aborted) return;
      if (!schedule) throw new Error(t("challenge.notFound"));
      await controls.order({ type: "demonstrate", activity, schedule });
    });

  return (
    <>
      <button
        type="button"
        className="button"
        aria-pressed={shown}
        disabled={!controls.ready || job.status === "running"}
        onClick={shown ? () => controls.order({ type: "project", activity, learner: null }) : show}
      >
        {t(job.status === "running" ? "searching" : "challenge.solution")}
      </button>
      {job.status === "failed" && <EngineFailure error={job.error} />}
    </>
  );
}
