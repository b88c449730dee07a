import { expect, test } from "vitest";
import { nextOrder, solversOf } from "./plan.ts";

const topic = (lesson) => ({ lesson, variant: "default", activity: "a" });
const learner = (id, fields) => ({ id, name: id, present: true, ...fields });
const next = (stage, learners = [learner("ada")]) =>
  nextOrder({ stage, roster: { locked: false, learners }, invitation: { predictable: ["lua-atomic"] } });

test("a clicker cannot skip a round, or a challenge that nobody has solved", () => {
  const seats = [{ learner: { id: "ada" }, sent: 1, next: ["SET"], ended: false }];
  const round = { kind: "round", ...topic("unlocked"), seats };
  expect(next(round)).toBeUndefined();
  expect(next(round, [learner("ada", { present: false })])).toEqual({
    type: "tap",
    activity: "a",
    thread: 0,
    sent: 1,
  });
  expect(next({ kind: "challenge", ...topic("unlocked"), showing: null })).toBeUndefined();
});

test("a round has a thread for everyone here, from two to ten", () => {
  const revealed = { kind: "poll", ...topic("unlocked"), result: {} };
  const hall = (size) => Array.from({ length: size }, (_, index) => learner(`${index}`));
  expect([0, 4, 300].map((size) => next(revealed, hall(size)).threads)).toEqual([2, 4, 10]);
});

test("the next lesson opens with a vote where it has a balance", () => {
  const after = (lesson) => next({ kind: "challenge", ...topic(lesson), showing: "ada" });
  expect(after("set-nx-lock")).toMatchObject({ type: "poll", lesson: "lua-atomic" });
  expect(after("lua-atomic")).toMatchObject({ type: "follow", lesson: "try-lock" });
});

test("the shortest schedule wins, and then the earliest", () => {
  const solved = (id, best, solvedAt) => learner(id, { attempt: { best, solvedAt } });
  const learners = [solved("long", 6, 1), learner("idle"), solved("late", 4, 3), solved("early", 4, 2)];
  expect(solversOf({ learners }).map(({ id }) => id)).toEqual(["early", "late", "long"]);
});
