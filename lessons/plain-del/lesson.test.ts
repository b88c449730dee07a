import { expect, test } from "vitest";
import { release } from "../kit/index.ts";
import { searchLesson } from "../search-lesson.ts";

// If the caller really holds the lock, this sets "inside" for the rest of its lease. It gives nil if another
// holder's "inside" has not expired yet, which means that the caller got in during that holder's lease.
const ENTER = `
  local left = redis.call("PTTL", KEYS[1])
  if redis.call("GET", KEYS[1]) ~= ARGV[1] or left < 1 then return 1 end
  return redis.call("SET", KEYS[2], ARGV[1], "NX", "PX", left)`;

function tripwire({ redis, token }) {
  const me = token();
  return {
    token: () => me,
    async holding(lock, section) {
      if (!(await redis.eval(ENTER, 2, lock, "inside", me))) throw new Error("let in during another's lease");
      await section();
      await release(redis, "inside", me);
    },
  };
}

test.each([
  ["del", 3, "broken"],
  ["del", 2, "holds"],
  ["owner-check", 3, "holds"],
])(
  "only DEL lets a third thread in during the second's lease: %s, %i threads",
  async (variant, threads, verdict) => {
    const report = await searchLesson("plain-del", variant, { threads, faults: { pause: 1 }, tripwire });
    expect(report.verdict).toBe(verdict);
  },
);
