import { expect, test } from "vitest";
import { differsByJitter, leastLifetimeMs } from "./lifetimes.ts";

const script = (body: string, ...args: string[]) => ["EVAL", body, "1", "key", ...args];

test.each([
  [["SET", "k", "v"], Infinity],
  [["SET", "k", "v", "NX", "PX", "250"], 250],
  [["set", "k", "v", "ex", "2"], 2000],
  [["EXPIRE", "k", "3"], 3000],
  [["EXPIREAT", "k", "5"], 0],
  [script("redis.call('pexpire', KEYS[1], ARGV[2])", "a", "700"), 700],
  [script("redis.call('set', KEYS[1], 1, 'px', 40)"), 40],
  [script("redis.call('pexpire', KEYS[1], ARGV[1] / 10)", "700"), 0],
])("the least lifetime of %j is %d", (command, ms) => {
  expect(leastLifetimeMs(command)).toBe(ms);
});

test("only a number that is nothing but a lifetime may differ by jitter", () => {
  const expiring = "redis.call('pexpire', KEYS[1], ARGV[1])";
  expect(differsByJitter(["SET", "k", "100", "EX", "100"], 4, "130")).toBe(true);
  expect(differsByJitter(["SET", "k", "100", "EX", "100"], 4, "1")).toBe(false);
  expect(differsByJitter(["SET", "k", "100", "EX", "100"], 2, "130")).toBe(false);
  expect(differsByJitter(script(expiring, "100"), 4, "130")).toBe(true);
  expect(differsByJitter(script(`${expiring} return ARGV[1]`, "100"), 4, "130")).toBe(false);
});
