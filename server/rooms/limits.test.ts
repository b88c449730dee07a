import { expect, test } from "vitest";
import { MAX_LEARNERS } from "../wire/room-limits.ts";
import saved from "./fixtures/room.v1.json";
import { join } from "./membership.ts";
import { RoomState } from "./state.ts";
import { Transaction } from "./transaction.ts";

const emptyRoom = () => new RoomState({ "room:": saved.hash["room:"] });
const admit = (state, id) => {
  const change = new Transaction(state);
  join(change, id, `Learner ${id}`);
  for (const [field, text] of change.writes) state.set(field, text);
};

test("a full room refuses newcomers, and still takes back its own", () => {
  const state = emptyRoom();
  for (let id = 0; id < MAX_LEARNERS; id++) admit(state, `${id}`);
  expect(() => admit(state, "one more")).toThrow(`holds ${MAX_LEARNERS} learners`);
  expect(() => admit(state, "0")).not.toThrow();
});

test("a room stops growing at its size, and has space again once something is deleted", () => {
  const state = emptyRoom();
  state.set("exhibit:", JSON.stringify({ id: "", packed: "x".repeat(16 * 1024 * 1024) }));
  expect(() => admit(state, "late")).toThrow("holds all it can");
  state.set("exhibit:", false);
  admit(state, "late");
  expect(state.all("learner").size).toBe(1);
});
