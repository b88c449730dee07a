import { defineScenario } from "racelab";
import { awaitTurn, deduct, lockedBank } from "racelab/kit";

// Gives nil on success, or else how long to wait.
const LOCK = `-- tryLock
  local lock, me, lease = KEYS[1], ARGV[1], ARGV[2]
  if redis.call("EXISTS", lock) == 1
      and redis.call("HEXISTS", lock, me) == 0 then
    return redis.call("PTTL", lock)
  end
  redis.call("HINCRBY", lock, me, 1)
  redis.call("PEXPIRE", lock, lease)`;

// Gives the holds left, or nil to a non-owner.
const UNLOCK = `-- unlock
  local lock, me, lease = KEYS[1], ARGV[1], ARGV[2]
  if redis.call("HEXISTS", lock, me) == 0 then
    return false
  end
  local holds = redis.call("HINCRBY", lock, me, -1)
  if holds > 0 then
    redis.call("PEXPIRE", lock, lease)
  else
    redis.call("DEL", lock)
    redis.call("PUBLISH", KEYS[2], "free")
  end
  return holds`;

export default defineScenario({
  ...lockedBank({ lease: 400 }),
  threads: 3,
  judgedBy: ["deadlock", "check", "error"],

  async thread(thread) {
    const { redis, params } = thread;
    const me = thread.token();
    const keys = ["lock", "unlocked"];
    const run = (script: string) =>
      redis.eval(script, 2, ...keys, me, params.lease);
    // A waiter subscribes to "unlocked", and sleeps.
    const lock = () => awaitTurn(thread, () => run(LOCK));
    const unlock = () => run(UNLOCK);

    await lock(); // in checkout()
    await lock(); // in pay(), which checkout() calls
    await deduct(thread);
    await unlock();
    await unlock();
    return "paid";
  },
});
