import { once } from "node:events";
import { connect, createServer } from "node:net";
import { createServer as createTlsServer } from "node:tls";
import { Redis } from "ioredis";
import { expect, onTestFinished, test } from "vitest";
import { Hub } from "../../server/rooms/hub.ts";
import { createRoom } from "../../server/rooms/membership.ts";
import { freePort, startRedis } from "../../tooling/redis-server.ts";
import { raceLesson } from "../race/race-lesson.ts";
import { Runner } from "../runner/runner.ts";
import { openBackend } from "./open.ts";

async function started() {
  const server = await startRedis();
  const admin = new Redis(server.url);
  onTestFinished(() => {
    admin.disconnect();
    return server.kill();
  });
  return { ...server, admin };
}

async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

test.each(["1#s3cret", "1?s3cret", "1/s3cret", "s3cret%"])(
  "the password %s is not taken for an address, and the error says how to write it",
  async (password) => {
    const error = await openBackend(`redis://localhost:${password}@127.0.0.1:1`).catch((thrown) => thrown);
    expect(error.message).toContain("%23");
    expect(error.message).not.toContain("s3cret");
  },
);

test("a query may choose the database, but may not change how commands are sent", async () => {
  const { url, admin } = await started();
  const redis = (await openBackend(`${url}?db=2&family=4`)).connect();
  await redis.set("key", 1).finally(() => redis.disconnect());
  expect(await admin.info("keyspace")).toContain("db2:keys=1");
  await expect(openBackend(`${url}?keyPrefix=a`)).rejects.toThrow(/only options/);
});

test("TLS names the host that it wants", async () => {
  const names = [];
  const SNICallback = (name, done) => done(new Error(`No certificate (${names.push(name)})`));
  const port = await listening(createTlsServer({ SNICallback }));
  await expect(openBackend(`rediss://localhost:${port}`)).rejects.toThrow(/cannot be reached/);
  expect(names).toEqual(["localhost"]);
});

test("a connection that is refused its database does not use database 0", async () => {
  const { url, admin } = await started();
  const backend = await openBackend(`${url}/3`);
  await admin.acl("SETUSER", "default", "-select");
  const [runner, hub] = [new Runner(backend), new Hub(backend)];
  await expect(raceLesson(runner, { lesson: "unlocked" })).rejects.toThrow(/NOPERM.*select/);
  await expect(createRoom(hub)).rejects.toThrow();
  await admin.acl("SETUSER", "default", "+select");
  await expect.poll(() => createRoom(hub), { timeout: 10_000 }).toHaveProperty("code");
  expect((await admin.info("keyspace")).match(/db\d+/g)).toEqual(["db3"]);
  hub.close();
  await runner.close();
});

test("after a failover, races and rooms move to the new primary", async () => {
  const [old, promoted] = [await started(), await started()];
  let primary = old;
  const name = createServer((client) => {
    const server = connect(primary.port, "127.0.0.1").on("error", () => {});
    client
      .on("error", () => {})
      .pipe(server)
      .pipe(client);
  });
  const backend = await openBackend(`redis://127.0.0.1:${await listening(name)}`);
  const [runner, hub] = [new Runner(backend), new Hub(backend)];
  const race = () => raceLesson(runner, { lesson: "lua-atomic", threads: 2 });
  await Promise.all([runner.warmUp(), race(), createRoom(hub)]);
  await old.admin.replicaof("127.0.0.1", await freePort());
  primary = promoted;
  await expect(race()).rejects.toMatchObject({ code: "redis-refused" });
  await expect(createRoom(hub)).rejects.toThrow(/READONLY/);
  expect((await race()).trace.verdict).toBe("holds");
  const { code } = await createRoom(hub);
  expect(await promoted.admin.exists(`racelab:room:${code}`)).toBe(1);
  hub.close();
  await runner.close();
});
