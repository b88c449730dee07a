import { expect, test } from "vitest";
import { EventLog, MAX_EVENTS, MAX_EVENTS_IN_ALL, MAX_EVENTS_WHEN_FULL } from "./event-log.ts";

function logOf(count) {
  const log = new EventLog();
  for (let seq = 0; seq < count; seq++) log.add({ seq, at: 0, kind: "wake", thread: 0 });
  return log;
}

test("while long runs fill the server only short ones go on, until one of them ends", () => {
  const long = Array.from({ length: MAX_EVENTS_IN_ALL / MAX_EVENTS }, () => logOf(MAX_EVENTS));
  const short = logOf(MAX_EVENTS_WHEN_FULL);
  const oneMore = () => short.add({ seq: short.events.length, at: 0, kind: "wake", thread: 0 });
  expect(oneMore).toThrow("Too many long runs");
  long[0].finish();
  oneMore();
  expect(short.events).toHaveLength(MAX_EVENTS_WHEN_FULL + 1);
});
