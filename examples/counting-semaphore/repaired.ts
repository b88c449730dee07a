import { defineScenario } from "racelab";

const PERMITS = 1;
const LEASE_MS = 1000;

const ACQUIRE = `
  for permit = 1, ARGV[1] do
    if redis.call("SET", "permit:" .. permit, ARGV[2], "PX", ARGV[3], "NX") then return "permit:" .. permit end
  end`;
const RELEASE = `if redis.call("GET", KEYS[1]) == ARGV[1] then redis.call("DEL", KEYS[1]) end`;

// Each permit is a lease, so it comes back by itself.
export default defineScenario({
  threads: 3,
  locks: ["permit:*"],
  opaqueTokens: true,
  async thread({ redis, retry, token }) {
    const owner = token();
    const permit = await retry(() => redis.eval(ACQUIRE, 0, PERMITS, owner, LEASE_MS));
    await redis.incr("exports");
    await redis.eval(RELEASE, 1, String(permit), owner);
  },
});
