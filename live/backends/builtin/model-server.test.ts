import { Redis } from "ioredis";
import { afterAll, expect, test } from "vitest";
import { startRedis } from "../../../tooling/redis-server.ts";
import { openBuiltin } from "./open.ts";

const [server, builtin] = await Promise.all([startRedis(), openBuiltin()]);
afterAll(() => Promise.all([server.kill(), builtin.close()]));

const words = (line) => line.split(" ");

/** Each waiter blocks in turn, then the writes run in one pipeline, then every list gets an item that ends the wait. */
async function repliesOn(connect, { waiters, writes, before = [] }) {
  const [writer, ...clients] = [0, ...waiters].map(() => connect());
  const run = (lines) => Promise.all(lines.map((line) => writer.call(...words(line))));
  await run(["FLUSHALL", ...before]);
  const replies = [];
  for (const [at, line] of waiters.entries()) {
    await clients[at].ping();
    // The reply to a PING in the same write shows that the blocking command has arrived.
    const stream = clients[at].stream;
    stream.cork();
    const arrived = clients[at].ping();
    replies.push(clients[at].call(...words(line)).catch((error) => error.name));
    stream.uncork();
    await arrived;
    await writer.ping();
  }
  const written = await run([...writes, "DEL a b", "RPUSH a end end end", "RPUSH b end end end"]);
  const served = await Promise.all(replies);
  for (const client of [writer, ...clients]) client.disconnect();
  return { served, written };
}

test.each([
  { waiters: ["BLPOP a 0"], writes: ["RPUSH a 1", "LLEN a"] },
  { waiters: ["BLPOP a 0", "BRPOP b a 0", "BLPOP a 0"], writes: ["RPUSH a 1 2"] },
  { waiters: ["BLPOP a 0"], writes: ["MULTI", "RPUSH a 1", "DEL a", "EXEC"] },
  { waiters: ["BLPOP a 0"], writes: ["SET a 1"] },
  { waiters: ["BLPOP b 0", "BLMOVE a b LEFT LEFT 0"], writes: ["RPUSH a 1", "EXISTS a b"] },
  {
    waiters: ["BLMPOP 0 2 a b LEFT COUNT 2", "BZPOPMIN z 0"],
    writes: ["RPUSH c 1 2 3", "RENAME c b", "ZADD z 1 m"],
  },
  {
    before: ["XADD s 1-0 n 1"],
    waiters: ["XREAD BLOCK 0 STREAMS s $", "XREAD BLOCK 0 STREAMS s 2"],
    writes: ["XADD s 2-0 n 2", "XADD s 3-0 n 3"],
  },
  {
    before: ["XGROUP CREATE s g $ MKSTREAM"],
    waiters: [
      "XREADGROUP GROUP g first BLOCK 0 STREAMS s >",
      "XREADGROUP GROUP g second BLOCK 0 STREAMS s >",
    ],
    writes: ["XADD s 1-0 n 1", "XPENDING s g", "DEL s"],
  },
])("$waiters are served by $writes as on Redis", async (steps) => {
  const real = await repliesOn(() => new Redis(server.url, { protocol: 2 }), steps);
  expect(await repliesOn(() => builtin.connect({}), steps)).toEqual(real);
});
