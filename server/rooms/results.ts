import { stringify } from "csv-stringify/sync";
import type { RoomState } from "./state.ts";
import { answerKey } from "./stored-format.ts";
import { statusOf, turnsOf } from "./turns.ts";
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
  rowsFor(learner: string): Cells[];
}

/** What a spreadsheet would read as a formula, a number, a date, a time, a truth value or an error. */
const NOT_TEXT = [
  /^[\p{N}\p{P}\p{Sm}\p{Sc}]/u,
  /^(true|false)$/i,
  /\b(jan|feb|m[aä]r|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])\p{L}*\W*\d/iu,
  /^\p{L}{0,3}\p{Sc}|\d[:/]\d|^[〇一二三四五六七八九十]+[年月时]/u,
];

/** The apostrophe is added to one that starts with an apostrophe too, so that a script can always take it off. */
const asText = (name: string) =>
  NOT_TEXT.some((form) => form.test(name.normalize("NFKC"))) ? `'${name}` : name;

function activitiesOf(state: RoomState): Activity[] {
  const polls = [...state.all("poll")].map(([id, poll]) => ({
    ...poll,
    activity: "poll",
    rowsFor(learner: string) {
      const guess = state.get("vote", answerKey(id, learner));
      const { outcome } = poll;
      if (guess === undefined) return [];
      // Until the race has run, a guess is hidden from the teacher too.
      if (outcome === undefined) return [{ status: "voted" }];
      return [{ status: "voted", guess, outcome, correct: guess === outcome ? "yes" : "no" }];
    },
  }));
  const rounds = [...state.all("round").values()].map((round) => ({
    ...round,
    activity: "round",
    rowsFor(learner: string) {
      return turnsOf(round)
        .filter((turn) => turn.learner === learner)
        .map((turn) => ({
          status: statusOf(round, turn),
          thread: `T${turn.thread + 1}`,
          moves: turn.sent?.own,
          outcome: round.outcome,
        }));
    },
  }));
  const challenges = [...state.all("challenge")].map(([id, challenge]) => ({
    ...challenge,
    activity: "challenge",
    rowsFor(learner: string) {
      const attempt = attemptOf(state.get("attempt", answerKey(id, learner)));
      if (attempt?.best !== undefined) return [{ status: "solved", moves: attempt.best }];
      return attempt ? [{ status: attempt.stuck ? "stuck" : "trying" }] : [];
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
    .flatMap(([id, { name, at }]): Cells[] => {
      const taken = activities.flatMap(({ activity, lesson, variant, at, rowsFor }, index) =>
        rowsFor(id).map((cells) => ({
          activity,
          number: index + 1,
          lesson,
          variant,
          started: time(at),
          ...cells,
        })),
      );
      const nickname = asText(name);
      return [{ activity: "joined", started: time(at) }, ...taken].map((cells) => ({ nickname, ...cells }));
    });
  return stringify(rows, {
    columns: COLUMNS,
    header: true,
    bom: true,
    record_delimiter: "windows",
    // Where a spreadsheet splits at semicolons, an unquoted nickname could start a cell of its own.
    quoted_string: true,
  });
}
