import { defineScenario } from "racelab";
import { lockedBank, release } from "racelab/kit";

// The lock's value is a token that only ever rises.
const LOCK = `
  if redis.call("EXISTS", KEYS[1]) == 1 then return end
  local token = redis.call("INCR", KEYS[2])
  redis.call("SET", KEYS[1], token, "PX", ARGV[1])
  return token`;

const READ = `
  local highest = redis.call("GET", KEYS[2]) or 0
  if tonumber(ARGV[1]) > tonumber(highest) then
    redis.call("SET", KEYS[2], ARGV[1])
  end
  return redis.call("GET", KEYS[1])`;

const WRITE = `
  local highest = redis.call("GET", KEYS[2]) or 0
  if tonumber(ARGV[1]) < tonumber(highest) then
    return 0
  end
  redis.call("SET", KEYS[2], ARGV[1])
  redis.call("SET", KEYS[1], ARGV[2])
  return 1`;

export default defineScenario({
  ...lockedBank({ lease: 400 }),
  threads: 4,
  judgedBy: ["check", "error"],

  async thread(thread) {
    const { redis, params } = thread;
    const token = Number(
      await thread.retry(() =>
        redis.eval(LOCK, 2, "lock", "tokens", params.lease),
      ),
    );
    const fenced = ["balance", "fence", token];

    const ok = await thread.holding("lock", async () => {
      const balance = await redis.eval(READ, 2, ...fenced);
      await thread.work(params.work);
      const left = Number(balance) - params.amount;
      return redis.eval(WRITE, 2, ...fenced, left);
    });
    await release(redis, "lock", token);
    return ok ? "paid" : "refused";
  },
});
