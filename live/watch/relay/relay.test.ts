import { once } from "node:events";
import { connect as dial } from "node:net";
import { createClient } from "redis";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { startRedis } from "../../../tooling/redis-server.ts";
import { openBackend } from "../../backends/open.ts";
import { relayTo, sharedRedis } from "../fixtures/rig.ts";
import { Watcher } from "../watcher.ts";

const names = (commands) => commands.map(({ command }) => command[0]);

/** Sends the bytes, ends the socket, and gives everything that came back. */
async function exchange(socket, bytes) {
  const chunks = [];
  socket.on("data", (chunk) => chunks.push(chunk)).on("error", () => {});
  socket.end(bytes);
  await new Promise((closed) => socket.once("close", closed));
  return Buffer.concat(chunks).toString("latin1");
}

describe.each([undefined, "builtin"])("a relay to %s", (choice) => {
  const open = sharedRedis(choice);

  test("logs commands from many connections in the order in which Redis ran them", async () => {
    const { connect, look } = await open();
    const count = async (redis) => {
      for (let round = 0; round < 40; round++) await Promise.all([redis.incr("n"), redis.incr("n")]);
    };
    await Promise.all([2, 3, 2, 3, 2].map((protocol) => count(connect({ protocol }))));
    expect(look().commands.map(({ reply }) => reply)).toEqual(Array.from({ length: 400 }, (_, at) => at + 1));
  });

  test.each([2, 3])(
    "passes node-redis's transactions, scripts, messages and blocking pops in RESP%i",
    async (RESP) => {
      const { port, connect, look } = await open();
      const client = async () => {
        const redis = await createClient({ url: `redis://127.0.0.1:${port}`, RESP })
          .on("error", () => {})
          .connect();
        onTestFinished(() => redis.destroy());
        return redis;
      };
      const [redis, listener, worker] = [await client(), await client(), connect()];
      const heard = [];
      await listener.subscribe(["news", "sport"], (message) => heard.push(message));
      await worker.ping();
      const job = worker.blpop("jobs", 0);
      expect(await redis.multi().set("n", "1").incr("n").exec()).toEqual(["OK", 2]);
      const sha = await redis.scriptLoad("return redis.call('INCR', KEYS[1])");
      expect(await redis.evalSha(sha, { keys: ["n"] })).toBe(3);
      await redis.rPush("jobs", "a");
      expect(await job).toEqual(["jobs", "a"]);
      await redis.publish("news", "hello");
      await vi.waitFor(() => expect(heard).toEqual(["hello"]));
      await listener.unsubscribe();
      expect(await listener.get("n")).toBe("3");

      const { trace, commands } = look();
      expect(names(commands).filter((name) => name !== "PUNSUBSCRIBE")).toEqual(
        "SUBSCRIBE EXEC EVALSHA RPUSH BLPOP PUBLISH UNSUBSCRIBE GET".split(" "),
      );
      expect(commands[2].inner).toEqual([{ command: ["INCR", "n"], reply: 3 }]);
      expect(trace.events.find(({ kind }) => kind === "message")).toMatchObject({
        thread: commands[0].thread,
        message: "hello",
      });
    },
  );

  test("holds commands by lane, and runs a shared connection's in the order of release", async () => {
    const { relay, connect, held, look, direct } = await open();
    await direct.set("balance", 300);
    const redis = connect();
    await redis.ping();
    relay.hold("");
    const deduct = async () => redis.set("balance", Number(await redis.get("balance")) - 100);
    const threads = Promise.all([deduct(), deduct()]);
    const reads = await held(2);
    expect(reads.map(({ lane, place }) => [lane, place])).toEqual([
      [0, "first"],
      [1, "overtakes"],
    ]);
    relay.release(reads[0].id);
    const [, write] = await held(2);
    expect(write).toMatchObject({ lane: 0, commands: [["SET", "balance", "200"]] });
    relay.release(write.id);
    relay.release(reads[1].id);
    expect(await held(1)).toMatchObject([{ lane: 1, commands: [["SET", "balance", "100"]] }]);
    relay.hold(undefined);
    await threads;
    expect(names(look().commands)).toEqual(["GET", "SET", "GET", "SET"]);
    expect(look().alarms).toEqual([]);
  });

  test("never reorders a pipeline, and holds a transaction at its EXEC", async () => {
    const { relay, connect, held } = await open();
    relay.hold("");
    const replies = connect().pipeline().rpush("q", "a").rpush("q", "b").multi().lpop("q").exec().exec();
    const [first, second, exec] = await held(3);
    expect(exec.commands).toEqual([["LPOP", "q"], ["EXEC"]]);
    expect([exec, second, first, exec, second, exec].map(({ id }) => relay.release(id))).toEqual([
      false,
      false,
      true,
      false,
      true,
      true,
    ]);
    expect((await replies).at(-1)).toEqual([null, ["a"]]);
  });

  test("loses a reply, drops a connection and expires a key, each only when told to", async () => {
    const { relay, connect, held, look, direct } = await open();
    await direct.multi().set("lease", "x", "EX", 100).set("kept", "x").exec();
    relay.hold("n");
    const count = connect().incr("n");
    relay.release((await held(1))[0].id, true);
    relay.release((await held(1))[0].id);
    expect(await count).toBe(2);
    expect(look().alarms).toMatchObject([{ kind: "resent" }]);

    const once = connect({ retryStrategy: null });
    expect(await once.get("kept")).toBe("x");
    const dropped = once.incr("n");
    relay.drop((await held(1))[0].connection);
    await expect(dropped).rejects.toThrow("closed");
    expect([await relay.expire("lease", 0), await relay.expire("kept", 0)]).toEqual([true, false]);
    expect(await direct.mget("n", "lease", "kept")).toEqual(["2", null, "x"]);
    expect(look().trace.events.slice(-2)).toMatchObject([
      { kind: "disconnect" },
      { kind: "expiry", key: "lease" },
    ]);
  });
});

describe("a relay to a real Redis", () => {
  const open = sharedRedis();

  test.each([
    ["inline and empty commands", "PING\r\n\r\nSET k 'a b'\r\n*0\r\nGET k\r\nNOSUCH\r\n"],
    [
      "RESP3 types",
      "HELLO 3 SETNAME x\r\nCLIENT GETNAME\r\nZADD z 1.5 a\r\nZSCORE z a\r\nEVAL \"return {ok='fine'}\" 0\r\n",
    ],
    [
      "subscriptions",
      "SUBSCRIBE a b\r\nPING\r\nGET k\r\nUNSUBSCRIBE\r\nUNSUBSCRIBE\r\nRPUSH l message a b\r\nLRANGE l 0 -1\r\n",
    ],
    ["replies that are turned off", "INCR n\r\nCLIENT REPLY OFF\r\nINCR n\r\nCLIENT REPLY ON\r\nGET n\r\n"],
    ["a malformed command", "INCR n\r\n*2\r\n$x\r\n"],
  ])("gives the same bytes as Redis itself for %s", async (_, bytes) => {
    const { port, backend, direct } = await open();
    const withoutId = (text) => text.replace(/id\r\n:\d+/, "");
    const expected = await exchange(backend.openSocket(), bytes);
    await direct.flushall();
    expect(withoutId(await exchange(dial(port, "127.0.0.1"), bytes))).toBe(withoutId(expected));
  });

  test("hangs up on a browser before anything reaches Redis", async () => {
    const { port, direct, relay } = await open();
    expect(await exchange(dial(port, "127.0.0.1"), "POST / HTTP/1.1\r\nHost: x\r\n\r\nSET k 1\r\n")).toBe("");
    expect([await direct.get("k"), relay.log.total]).toEqual([null, 0]);
  });

  test("forwards and draws binary data, long values and commands that the model lacks", async () => {
    const { connect, look } = await open();
    const redis = connect();
    const [binary, long] = [Buffer.from([0xac, 0xed, 0, 13, 10]), Buffer.alloc(3_000_000, 0xff)];
    await redis.mset(binary, binary, "long", long);
    expect((await redis.getBuffer("long")).equals(long)).toBe(true);
    expect(await redis.getBuffer(binary)).toEqual(binary);
    expect(await redis.pfadd("seen", "a")).toBe(1);
    const { trace, commands } = look();
    expect(trace.events).toEqual(commands);
    expect(commands.map(({ reply }) => reply)).toEqual([
      "OK",
      expect.stringContaining("3000000 bytes"),
      "\udcac\udced\0\r\n",
      1,
    ]);
  });

  test("goes on when one connection is left unanswered, and marks that command's place as unproven", async () => {
    const { connect, look, direct } = await open();
    const [writer, reader] = [connect(), connect()];
    await Promise.all([writer.ping(), reader.ping()]);
    await direct.client("PAUSE", 60_000, "WRITE");
    const written = writer.set("k", 1);
    await vi.waitFor(async () => expect(await direct.info("clients")).toContain("blocked_clients:1"));
    expect(await reader.get("k")).toBeNull();
    await direct.client("UNPAUSE");
    await written;
    expect(look().commands.map(({ approximate }) => approximate)).toEqual([undefined, true]);
  });

  test("charts one database, some keys or a stretch of numbers", async () => {
    const { relay, connect, look } = await open();
    const [redis, other] = [connect(), connect({ db: 3 })];
    const following = new Watcher(relay, { filter: "user:*:name, stock" });
    await redis.pipeline().set("user:1:name", "a").set("note", "stock").incr("stock").exec();
    expect(following.look().trace.events).toHaveLength(2);
    await redis.pipeline(Array.from({ length: 1500 }, () => ["incr", "n"])).exec();
    expect(following.look()).toBeUndefined();
    await redis.incr("stock");
    expect(following.look().range).toEqual([1, 1504]);
    expect(look()).toMatchObject({ range: [505, 1504], isCut: true });
    expect(look({ from: 3, to: 5 }).commands.map(({ reply }) => reply)).toEqual([1, 1, 2]);
    await other.get("stock");
    expect(look()).toMatchObject({ database: 3, databases: [0, 3], commands: [{ reply: null }] });
  });
});

test("leaves passwords to Redis to check, keeps none, and says when Redis has gone", async () => {
  const server = await startRedis(undefined, "--requirepass", "s3cret");
  onTestFinished(server.kill);
  const { relay, port, connect, look } = await relayTo(
    await openBackend(server.url.replace("//", "//:s3cret@")),
  );
  expect(await exchange(dial(port, "127.0.0.1"), "GET k\r\nauth s3cret\r\nGET k\r\n")).toMatch(
    /^-NOAUTH.*\+OK\r\n\$-1/s,
  );
  for (const protocol of [2, 3]) {
    const redis = connect({ password: "s3cret", protocol });
    expect(await redis.config("GET", "requirepass")).toContain("s3cret");
    await redis.acl("SETUSER", "pupil", ">s3cret");
    relay.hold("");
    const transaction = redis.multi().call("AUTH", "s3cret").config("GET", "requirepass").exec();
    await vi.waitFor(() => expect(relay.held(0).count).toBe(1));
    expect(JSON.stringify(look())).not.toContain("s3cret");
    relay.hold(undefined);
    await transaction;
  }
  expect(names(look().commands)).toContain("ACL");
  for (let at = 0; at < relay.log.next; at++)
    expect(`${relay.log.at(at).sent}${relay.log.at(at).replies}`).not.toContain("s3cret");

  await server.kill();
  await once(dial(port, "127.0.0.1").resume(), "close");
  expect(relay.unreachable).toContain("ECONNREFUSED");
});
