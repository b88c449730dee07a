import { createHash } from "node:crypto";
import { afterEach, beforeAll, describe, expect, test } from "vitest";
import { COMMANDS } from "../../engine/redis/commands/table.ts";
import { rigFor } from "../fixtures/rig.ts";
import { raceLesson } from "../race/race-lesson.ts";
import { PrefixedConnection } from "../runner/prefixed-connection.ts";
import { keyPositions } from "./key-positions.ts";
import { guardScript } from "./script-guard.ts";

const THEIRS = { balance: "theirs", lock: "theirs", precious: "theirs" };

describe("somebody's own Redis", () => {
  const rig = rigFor();
  beforeAll(() => rig.redis.mset(THEIRS));
  afterEach(async () => {
    expect((await rig.redis.keys("*")).sort()).toEqual(Object.keys(THEIRS));
    expect(await rig.redis.mget(Object.keys(THEIRS))).toEqual(Object.values(THEIRS));
  });

  /** Past the model, which would refuse some of these before Redis saw them. */
  const send = (...commands) =>
    rig.runner.within(1, undefined, async (resources) => {
      const connection = new PrefixedConnection(resources, 0);
      await connection.open();
      const replies = [];
      for (const command of commands) replies.push(await connection.send(command));
      return replies;
    });

  test.each(["unlocked", "set-nx-lock", "lua-atomic"])("keeps its keys through %s", async (lesson) => {
    expect((await raceLesson(rig.runner, { lesson })).trace.ending.results).toHaveLength(10);
  });

  test("a script sees its keys unprefixed, and the keys that it names itself are the run's too", async () => {
    const script =
      'redis.call("MSET", "precious", KEYS[1], ARGV[1] .. ":own", #ARGV) redis.call("RPUSH", "list", 1) return redis.call("LMPOP", 1, "list", "LEFT")';
    const replies = await send(["EVAL", script, "1", "lock", "a"], ["MGET", "precious", "a:own"]);
    expect(replies).toEqual([
      ["list", ["1"]],
      ["lock", "1"],
    ]);
  });

  test.each([
    'redis.call("DEL", KEYS[1], "precious")',
    'redis.call("MSET", KEYS[1], 1, "precious", 1)',
    'redis.call("SET", KEYS[1], 1) redis.call("RENAME", KEYS[1], "precious")',
    'redis.call("ZADD", KEYS[1], 1, 1) redis.call("ZUNIONSTORE", KEYS[1], 1, "precious")',
    'redis.call("SET", KEYS[1] and "precious", 1)',
    'KEYS[1] = "precious" redis.call("SET", KEYS[1], 1)',
    'local x -- redis.call("GET",\nKEYS[1], x = "precious" redis.call("SET", KEYS[1], 1)',
    'local r = redis redis.call("GET", KEYS[1]) r.call("DEL", "precious")',
  ])("a script that seems to keep to its KEYS cannot leave them by %j", async (script) => {
    expect(await send(["EVAL", script, "1", "lock"])).toEqual([null]);
  });

  test("a script that does keep to its KEYS gets its arguments as they are", async () => {
    const script = 'redis.call("SET", KEYS[1], #ARGV) return redis.call("GET", KEYS[1])';
    expect(guardScript(script).hasPreamble).toBe(false);
    expect(await send(["EVAL", script, "1", "lock", "a"])).toEqual(["1"]);
  });

  test.each([
    ["FLUSHALL"],
    ["KEYS", "*"],
    ["SCAN", "0"],
    ["SELECT", "1"],
    ["SORT", "list", "STORE", "precious"],
    ["SCRIPT", "FLUSH"],
    ["COPY", "lock", "lock", "DB", "1"],
    ["PUBSUB", "CHANNELS"],
    ["XREAD", "NEWER", "1", "STREAMS", "precious", "0"],
    ["EVAL", 'return redis.call("COPY", "lock", "lock", "DB", 1)', "0"],
    ["EVAL", 'return redis.call("XREAD", "NEWER", 1, "STREAMS", "precious", 0)', "0"],
    ["EVAL", 'return redis.call("flushall")', "0"],
    ["EVAL", 'return redis.pcall("KEYS", "*")', "0"],
  ])("%s is refused (%#)", async (...command) => {
    await expect(send(command)).rejects.toThrow(/is not sent to Redis/);
  });

  test.each([
    '_G.redis.call("DEL", "precious")',
    'getfenv(0).redis.call("DEL", "precious")',
    `loadstring('redis.call("DEL", "precious")')()`,
    'real.call("DEL", "precious")',
    'end)(redis) redis.call("DEL", "precious") (function()',
  ])("a script cannot get at the real redis object by %s", async (script) => {
    expect(await send(["EVAL", script, "0"])).toEqual([{ error: expect.any(String) }]);
  });

  test.each([
    'redis.call("SET", "key", 1) while true do end',
    'repeat redis.call("INCR", "key") until false',
    "for i = 1, math.huge do end",
    "local function again(--[[)]]) return again() end again()",
    "while true do pcall(function() while true do end end) end",
    "local quote = '\\'--[[' while true do end --]]",
    "-- it's [[\rwhile true do end",
  ])("is not left busy by %j", async (script) => {
    await expect(send(["EVAL", script, "0"])).rejects.toThrow(/endless loop/);
  });

  test("a script that ends keeps its texts and its line numbers", async () => {
    const loop = "local n = 0 for i = 1, 9999 do (function() n = n + 1 end)() end -- do\n";
    const texts = `return { n, "do \\" do", 'repeat', [=[function() ]] do]=] }`;
    expect(await send(["EVAL", loop + texts, "0"], ["EVAL", `${loop}error("here")`, "0"])).toEqual([
      [9999, 'do " do', "repeat", "function() ]] do"],
      { error: expect.stringContaining("user_script:2: here") },
    ]);
  });

  test("a script cannot change the prefix through its arguments", async () => {
    const script = 'ARGV[1], ARGV[2] = "", "" return redis.call("GET", "precious")';
    expect(await send(["EVAL", script, "0", "", ""], ["EVAL", script, "2"])).toEqual([
      null,
      { error: expect.any(String) },
    ]);
  });

  test.each([
    ["MSET", "precious", "1", "lock", "2"],
    ["DEL", "other", "precious"],
    ["RENAME", "mine", "precious"],
    ["ZUNIONSTORE", "precious", "2", "other", "lock"],
    ["SINTERCARD", "2", "other", "precious"],
    ["COPY", "mine", "precious", "REPLACE"],
    ["BITOP", "OR", "precious", "mine", "lock"],
    ["XGROUP", "CREATE", "precious", "group", "$", "MKSTREAM"],
  ])("%s acts on the same keys from a script as from a thread", async (...command) => {
    const around = (middle) => send(["SET", "mine", "1"], middle, ["MGET", "mine", "precious", "lock"]);
    expect(await around(["EVAL", "return redis.call(unpack(ARGV))", "0", ...command])).toEqual(
      await around(command),
    );
  });

  test("XREADGROUP reads the run's streams, even for a group that is spelled like its option", async () => {
    const read = [
      "XREADGROUP",
      "GROUP",
      "STREAMS",
      "me",
      "COUNT",
      "1",
      "STREAMS",
      "lock",
      "precious",
      ">",
      ">",
    ];
    const prepare = (key) => [
      ["XGROUP", "CREATE", key, "STREAMS", "0", "MKSTREAM"],
      ["XADD", key, "1-1", "n", "1"],
      ["XADD", key, "1-2", "n", "2"],
    ];
    const inScript = [
      "EVAL",
      "local read = redis.call(unpack(ARGV)) return {#read[2][1], read[2][2]}",
      "0",
      ...read,
    ];
    expect((await send(...prepare("lock"), ...prepare("precious"), read, inScript)).slice(-2)).toEqual([
      ["lock", "precious"].map((key) => [key, [["1-1", ["n", "1"]]]]),
      ["precious".length, [["1-2", ["n", "2"]]]],
    ]);
  });

  test("each run has a script cache of its own", async () => {
    const script = 'return redis.call("GET", "precious")';
    const sha = createHash("sha1").update(script).digest("hex");
    await rig.redis.script("LOAD", script);
    const use = [
      ["SCRIPT", "EXISTS", sha],
      ["EVALSHA", sha, "0"],
    ];
    expect(await send(...use, ["SCRIPT", "LOAD", script], ...use)).toEqual([
      [0],
      { error: expect.stringMatching(/^NOSCRIPT/) },
      sha,
      [1],
      null,
    ]);
  });

  test("its channels do not hear a run", async () => {
    const listener = rig.redis.duplicate();
    await listener.subscribe("news");
    expect(
      await send(["PUBLISH", "news", "hello"], ["EVAL", 'return redis.call("PUBLISH", "news", 1)', "0"]),
    ).toEqual([0, 0]);
    listener.disconnect();
  });

  test("every command of the model is either prefixed wherever Redis sees a key, or refused", async () => {
    const refused = [];
    for (const name of COMMANDS.keys()) {
      if (!keyPositions([name])) refused.push(name);
      for (let length = 1; length <= 6 && keyPositions([name]); length++) {
        const command = [name, ...["1", "2", "c", "d", "e", "f"].slice(0, length)];
        if (!keyPositions(command)) continue;
        const keys = await rig.redis.command("GETKEYS", ...command).catch(() => []);
        expect(
          keyPositions(command).map((at) => command[at]),
          name,
        ).toEqual(expect.arrayContaining(keys));
      }
    }
    expect(refused.filter((name) => !name.includes(" ")).sort()).toEqual([
      "DBSIZE",
      "FLUSHALL",
      "FLUSHDB",
      "INFO",
      "KEYS",
      "QUIT",
      "SCAN",
      "SELECT",
      // These pass only with the option STREAMS, as above.
      "XREAD",
      "XREADGROUP",
    ]);
  });
});
