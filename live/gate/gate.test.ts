import { once } from "node:events";
import { Redis } from "ioredis";
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import type { Backend } from "../backends/backend.ts";
import { openBackend } from "../backends/open.ts";
import { GATE_HOST, Gate } from "./gate.ts";

describe.each([undefined, "builtin"])("a gate in front of %s", (choice) => {
  let backend: Backend;
  const closing = [];
  beforeAll(async () => {
    backend = await openBackend(choice);
  });
  afterEach(async () => {
    for (const close of closing.splice(0).reverse()) await close();
  });
  afterAll(() => backend.close());

  async function open({ hold = false } = {}) {
    const [held, ran] = [[], []];
    const gate = new Gate(backend, {
      ...(hold && { onArrival: (arrival) => held.push(arrival) }),
      onRan: (one) => ran.push(one),
    });
    closing.push(() => gate.close());
    const port = await gate.listen();
    await gate.run(["FLUSHALL"]);
    const connect = (options = {}) => {
      const redis = new Redis(port, GATE_HOST, options).on("error", () => {});
      closing.push(() => redis.disconnect());
      return redis;
    };
    const arrived = (count) => vi.waitFor(() => expect(held).toHaveLength(count), { timeout: 10_000 });
    return { gate, port, held, ran, connect, arrived };
  }

  test("reports commands in the order in which Redis ran them, over shared and own connections", async () => {
    const { ran, connect } = await open();
    const count = async (redis, watching) => {
      if (watching) await redis.watch("other");
      for (let round = 0; round < 50; round++) await Promise.all([redis.incr("n"), redis.incr("n")]);
    };
    await Promise.all([2, 3, 2, 3].map((protocol, index) => count(connect({ protocol }), index > 1)));
    const counts = ran.map(({ reply }) => reply).filter((reply) => reply !== "OK");
    expect(counts).toEqual(Array.from({ length: 400 }, (_, index) => index + 1));
  });

  test("runs held commands in the order of release, and replies in the order sent", async () => {
    const { held, connect, arrived } = await open({ hold: true });
    const redis = connect();
    const replies = Promise.all([redis.incr("n"), redis.incr("n")]);
    await arrived(2);
    await held[1].release();
    await held[0].release();
    expect(await replies).toEqual([2, 1]);
  });

  test("holds a transaction as one arrival, and keeps each client's WATCH apart", async () => {
    const { ran, connect } = await open();
    const [watcher, other] = [connect(), connect()];
    await watcher.watch("n");
    expect(await other.multi().incr("n").exec()).toEqual([[null, 1]]);
    expect(await watcher.multi().incr("n").exec()).toBeNull();
    expect(ran.at(-1).arrival.commands).toEqual([["MULTI"], ["INCR", "n"], ["EXEC"]]);
  });

  test("a lost reply drops the connection after Redis has run the command", async () => {
    const { held, ran, connect, arrived } = await open({ hold: true });
    const reply = connect().incr("n");
    await arrived(1);
    await held[0].release({ loseReply: true });
    await arrived(2);
    await held[1].release();
    expect(await reply).toBe(2);
    expect(ran.map(({ replyLost }) => replyLost)).toEqual([true, false]);
  });

  test("the held commands of a dropped client never run", async () => {
    const { gate, held, connect, arrived } = await open({ hold: true });
    const reply = connect({ retryStrategy: null }).incr("n");
    await arrived(1);
    held[0].client.drop();
    await expect(reply).rejects.toThrow("closed");
    await held[0].release();
    expect(await gate.run(["GET", "n"])).toBeNull();
  });

  test("serves blocked pops longest waiting first, right after the push", async () => {
    const { held, ran, connect, arrived } = await open({ hold: true });
    const pops = [];
    for (const index of [0, 1]) {
      pops.push(connect().blpop("jobs", 0));
      await arrived(index + 1);
      await held[index].release();
    }
    expect(held.map(({ state }) => state)).toEqual(["blocked", "blocked"]);
    connect().rpush("jobs", "a", "b");
    await arrived(3);
    await held[2].release();
    expect((await Promise.all(pops)).map(([, job]) => job)).toEqual(["a", "b"]);
    expect(ran.map(({ arrival }) => arrival.commands[0][0])).toEqual(["RPUSH", "BLPOP", "BLPOP"]);
  });

  test("a blocked pop times out, and the commands behind it wait", async () => {
    const { ran, connect } = await open();
    const redis = connect();
    expect(await Promise.all([redis.blpop("jobs", 0.05), redis.rpush("jobs", "a")])).toEqual([null, 1]);
    expect(ran[0].timedOut).toBe(true);
  });

  test("passes on messages and binary data, and keeps passwords to itself", async () => {
    const { ran, connect } = await open();
    const [listener, sender] = [connect({ password: "secret" }), connect()];
    await listener.subscribe("news");
    const bytes = Buffer.from([0xac, 0xed, 0, 5]);
    const [[, message]] = await Promise.all([once(listener, "messageBuffer"), sender.publish("news", bytes)]);
    expect(message).toEqual(bytes);
    expect(JSON.stringify(ran.map(({ arrival }) => arrival.commands))).not.toContain("secret");
  });

  test("says when its port is taken", async () => {
    const { gate, port } = await open();
    await expect(gate.listen(port)).rejects.toThrow("another program is listening");
  });
});
