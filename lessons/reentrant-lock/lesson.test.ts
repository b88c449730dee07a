import { expect, test } from "vitest";
import { searchLesson } from "../search-lesson.ts";

test("with SET NX, a thread waits on itself", async () => {
  const { violations } = await searchLesson("reentrant-lock", "set-nx", { threads: 1 });
  expect(violations[0].message).toBe('T1 waits for "lock", which it holds itself');
});

test("Redisson counts holds in a hash, and a message wakes the waiter", async () => {
  const tripwire = ({ now }) => ({
    async waiting(_lock, wait) {
      const since = now();
      await wait();
      if (now() === since) throw new Error("woken with no timer");
    },
  });
  const { events } = (await searchLesson("reentrant-lock", "redisson", { tripwire })).violations[0].trace;
  const holds = events.flatMap(({ writes = [] }) => writes).filter(({ key }) => key === "lock");
  expect(holds.map(({ value }) => value?.value[0][1])).toEqual(["1", "2", "1", undefined]);
  const waiter = events.find(({ kind }) => kind === "message").thread;
  const sent = events.filter(({ thread, command }) => thread === waiter && command);
  expect(sent.map(({ command }) => command[0])).toEqual(["EVAL", "SUBSCRIBE", "EVAL"]);
});

test("Redisson refuses the unlock of a thread that has lost the lock", async () => {
  const tripwire = ({ redis }) => ({
    redis: new Proxy(redis, {
      get: (_, name) => (name === "eval" ? watched(redis) : redis[name].bind(redis)),
    }),
  });
  const watched =
    (redis) =>
    async (script, ...rest) => {
      const owners = script.includes("PUBLISH") ? await redis.hkeys("lock") : [];
      const reply = await redis.eval(script, ...rest);
      if (owners.length > 0 && !owners.includes(rest[3]) && reply === null) throw new Error("refused");
      return reply;
    };
  const faults = { pause: 1 };
  expect((await searchLesson("reentrant-lock", "redisson", { faults, tripwire })).verdict).toBe("broken");
  const { observations } = await searchLesson("reentrant-lock", "redisson", { faults });
  expect(observations.map(({ property }) => property)).not.toContain("foreign-release");
});
