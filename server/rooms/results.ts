import { stringify } from "csv-stringify/sync";
import { answerKey } from "./format.ts";
import type { RoomState } from "./state.ts";
import { attemptOf } from "./views.ts";

const COLUMNS = [
  ...["nickname", "activity", "number", "lesson", "variant", "started"],
  ...["guess", "outcome", "correct", "thread", "status", "moves"],
];

type Cells = Readonly<Record<string, string | number | undefined>>;

interface Activity {
  readonly activity: string;
  readonly lesson: string;
  readonly variant: string;
  readonly at: number;
  cellsFor(learner: string): Cells | undefined;
}

function activitiesOf(state: RoomState): Activity[] {
  const polls = [...state.all("poll")].map(([id, poll]) => ({
    ...poll,
    activity: "poll",
    cellsFor(learner: string) {
      const guess = state.get("vote", answerKey(id, learner));
      const { outcome } = poll;
      if (guess === undefined) return undefined;
      // Until the race has run, a guess is hidden from the teacher too.
      if (outcome === undefined) return { status: "voted" };
      return { status: "voted", guess, outcome, correct: guess === outcome ? "yes" : "no" };
    },
  }));
  const rounds = [...state.all("round").values()].map((round) => ({
    ...round,
    activity: "round",
    cellsFor(learner: string) {
      const thread = round.seats.indexOf(learner);
      return thread < 0 ? undefined : { status: "played", thread: `T${thread + 1}`, outcome: round.outcome };
    },
  }));
  const challenges = [...state.all("challenge")].map(([id, challenge]) => ({
    ...challenge,
    activity: "challenge",
    cellsFor(learner: string) {
      const attempt = attemptOf(state.get("attempt", answerKey(id, learner)));
      if (attempt?.best !== undefined) return { status: "solved", moves: attempt.best };
      return attempt && { status: attempt.stuck ? "stuck" : "trying" };
    },
  }));
  return [...polls, ...rounds, ...challenges].sort((a, b) => a.at - b.at);
}

/** A row for each learner's joining, and one for each activity that they took part in. */
export function resultsCsv(state: RoomState): string {
  const activities = activitiesOf(state);
  const time = (at: number) => new Date(at).toISOString();
  const rows = [...state.all("learner")]
    .sort(([, a], [, b]) => a.at - b.at)
    .flatMap(([id, { name: nickname, at }]): Cells[] => [
      { nickname, activity: "joined", started: time(at) },
      ...activities.flatMap(({ activity, lesson, variant, at, cellsFor }, index) => {
        const cells = cellsFor(id);
        return cells
          ? [{ nickname, activity, number: index + 1, lesson, variant, started: time(at), ...cells }]
          : [];
      }),
    ]);
  return stringify(rows, {
    columns: COLUMNS,
    header: true,
    bom: true,
    record_delimiter: "windows",
    escape_formulas: true,
    // Where a spreadsheet splits at semicolons, an unquoted nickname could start a cell of its own.
    quoted_string: true,
    cast: { number: (value) => ({ value: String(value), escape_formulas: false }) },
  });
}
