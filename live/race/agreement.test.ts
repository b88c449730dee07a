import { expect, test } from "vitest";
import { agrees } from "./agreement.ts";

const ttl = (reply) => ({ command: ["PTTL", "key"], reply });

test.each([
  [ttl(400), 397, true],
  [ttl(400), -2, false],
  [ttl(-1), 5, false],
  [{ command: ["INCR", "n"], reply: 400 }, 397, false],
  [{ command: ["EVAL"], reply: 400, inner: [ttl(400)] }, 397, true],
  [{ command: ["EVAL"], reply: 1, inner: [ttl(400)] }, 0, false],
  [{ command: ["EXEC"], reply: [400, 1], inner: [ttl(400), { command: ["INCR"], reply: 1 }] }, [3, 1], true],
  [{ command: ["EXEC"], reply: [400], inner: [ttl(400)] }, null, false],
  [{ command: ["SMEMBERS"], reply: ["a", "b"] }, ["b", "a"], true],
  [{ command: ["LRANGE"], reply: ["a", "b"] }, ["b", "a"], false],
  [{ command: ["HGETALL"], reply: ["a", "1", "b", "2"] }, ["b", "2", "a", "1"], true],
  [{ command: ["HGETALL"], reply: ["a", "1", "b", "2"] }, ["a", "2", "b", "1"], false],
  [{ command: ["ZSCORE"], reply: "0.10000000000000001" }, "0.1", true],
  [{ command: ["GET"], reply: "1.0" }, "1", false],
  [{ command: ["GET"], reply: { error: "WRONGTYPE one wording" } }, { error: "WRONGTYPE another" }, true],
  [{ command: ["GET"], reply: { error: "WRONGTYPE" } }, null, false],
])("%j against %j: %s", (expected, actual, agreed) => {
  expect(agrees(expected, actual)).toBe(agreed);
});
