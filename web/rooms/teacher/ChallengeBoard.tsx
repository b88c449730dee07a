import type { ChallengeActivity, RosterEntry } from "../../../server/wire/room-responses.ts";
import { useMessages } from "../../i18n/messages.ts";
import { Task } from "../activity/Task.tsx";
import { messages } from "../messages.ts";
import type { TeacherProps } from "./controls.ts";
import { Led } from "./Led.tsx";
import { isStuck, solversOf } from "./plan.ts";
import { ShowSolution } from "./ShowSolution.tsx";

const MOST_PROJECTED = 5;

export function ChallengeBoard(props: TeacherProps & { readonly current: ChallengeActivity }) {
  const { current, room, controls, presenting } = props;
  const t = useMessages(messages);
  const project = (learner: string | null) =>
    controls.order({ type: "project", activity: current.activity, learner });
  const solvers = solversOf(room.roster);
  const others = room.roster.learners.filter(({ attempt }) => attempt?.best === undefined);
  const stuck = others.filter(isStuck);
  const trying = others.filter((learner) => learner.attempt && !isStuck(learner));
  const idle = others.filter(({ attempt, present }) => present && !attempt);

  const list = (learners: readonly RosterEntry[]) =>
    learners.length > 0 && (
      <ol className="plain-list people">
        {learners.map(({ id, name, attempt }) => (
          <li key={id}>
            <bdi>{name}</bdi>
            {attempt?.best !== undefined && attempt.best === solvers[0]?.attempt?.best && (
              <span className="badge good">{t("challenge.shortest")}</span>
            )}
            {attempt && attempt.best === undefined && (attempt.stuck || attempt.minutes > 0) && (
              <span className="badge">
                {t(attempt.stuck ? "challenge.asked" : "challenge.minutes", { minutes: attempt.minutes })}
              </span>
            )}
            <span className="muted">
              {t("challenge.moves", { moves: attempt?.best ?? attempt?.moves ?? 0 })}
            </span>
            {attempt && (
              <button
                type="button"
                className="button small"
                aria-label={t("challenge.showWhose", { name })}
                aria-pressed={name === current.showing}
                onClick={() => project(name === current.showing ? null : id)}
              >
                {t("challenge.show")}
              </button>
            )}
          </li>
        ))}
      </ol>
    );

  // The projector counts those who are stuck, and does not name them.
  const unsolved = [
    ["stuck", stuck],
    ["trying", trying],
    ["idle", idle],
  ] as const;
  return (
    <div className="split">
      <div className="stack">
        <Task current={current} />
        <section className="card stack tight standings" data-standing="solved">
          <h3 className="good">{t("standing.solved", { count: solvers.length })}</h3>
          {list(presenting ? solvers.slice(0, MOST_PROJECTED) : solvers)}
          {presenting && solvers.length > MOST_PROJECTED && (
            <p className="muted small">{t("more", { count: solvers.length - MOST_PROJECTED })}</p>
          )}
        </section>
        {presenting ? (
          <p className="muted">
            {unsolved
              .map(([standing, { length }]) => t(`standing.${standing}`, { count: length }))
              .join(" · ")}
          </p>
        ) : (
          unsolved.map(([standing, learners]) => (
            <section key={standing} className="card stack tight standings" data-standing={standing}>
              <h3>{t(`standing.${standing}`, { count: learners.length })}</h3>
              {standing === "idle" ? (
                <p className="muted small">{learners.map(({ name }) => name).join(" · ")}</p>
              ) : (
                list(learners)
              )}
            </section>
          ))
        )}
        <ShowSolution key={current.activity} current={current} controls={controls} />
      </div>
      <div className="stack">
        {room.exhibit && (
          <h2>
            {current.showing === null
              ? t("challenge.found")
              : t("challenge.showing", { name: current.showing })}
          </h2>
        )}
        <Led controls={controls} topic={current} compact />
      </div>
    </div>
  );
}
