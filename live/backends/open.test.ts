import { execFile, execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { describe, expect, onTestFinished, test } from "vitest";
import { freePort, startRedis } from "../../tooling/redis-server.ts";
import { openBackend } from "./open.ts";

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "racelab-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

async function opened(choice, dataDir) {
  const backend = await openBackend(choice, { dataDir });
  onTestFinished(() => backend.close());
  const client = (way = "connect") => {
    const redis = backend[way]({ retryStrategy: null }).on("error", () => {});
    onTestFinished(() => redis.disconnect());
    return redis;
  };
  return { backend, client };
}

describe.each([
  ["a private server", ""],
  ["the built-in one", "builtin"],
])("%s", (_, choice) => {
  test("keeps durable writes across a SIGKILL, and leaves no server behind", async () => {
    const dataDir = scratch();
    const writer = fork(fileURLToPath(new URL("fixtures/writer.ts", import.meta.url)), [choice, dataDir], {
      execArgv: ["--import", "tsx"],
    });
    const [socket] = await once(writer, "message");
    writer.kill("SIGKILL");
    await once(writer, "exit");
    const redis = (await opened(choice, dataDir)).client("connectDurable");
    expect([await redis.hgetall("room"), await redis.get("run")]).toEqual([{ votes: "2" }, null]);
    expect(await redis.ttl("room")).toBeGreaterThan(0);
    await expect.poll(() => existsSync(socket)).toBe(false);
  });

  test("refuses a second server on one data directory", async () => {
    const dataDir = scratch();
    await opened(choice, dataDir);
    await expect(openBackend(choice, { dataDir })).rejects.toThrow(/Another Racelab .* --data-dir/);
  });

  test("takes in the rooms that a second server of 0.1.0 kept in a folder of its own", async () => {
    const [dataDir, other] = [scratch(), scratch()];
    const second = await opened(choice, other);
    const writer = second.client("connectDurable");
    await writer.multi().hset("room", "name", "锁").expire("room", 1000).set("balance", 5).exec();
    await second.backend.close();
    const { kind } = second.backend;
    renameSync(join(other, `${kind}-1`), join(dataDir, `${kind}-2`));

    const first = await opened(choice, dataDir);
    expect(await first.client("connectDurable").del("balance")).toBe(1);
    await first.backend.close();
    const redis = (await opened(choice, dataDir)).client("connectDurable");
    expect([await redis.hgetall("room"), await redis.get("balance")]).toEqual([{ name: "锁" }, null]);
    expect(await redis.ttl("room")).toBeGreaterThan(900);
  });

  test("wakes a blocked pop, delivers messages and aborts a watcher", async () => {
    const { client } = await opened(choice);
    const [one, other] = [client(), client()];
    const popped = one.blpop("jobs", 0);
    await other.rpush("jobs", "锁");
    expect([await popped, await one.blpop("jobs", 0.01)]).toEqual([["jobs", "锁"], null]);
    await one.watch("k");
    await other.set("k", "1");
    expect(await one.multi().incr("k").exec()).toBeNull();
    expect(await one.psubscribe("a*", "b*")).toBe(2);
    expect(await Promise.all([once(one, "pmessage"), other.publish("ab", "hi")])).toEqual([
      ["a*", "ab", "hi"],
      1,
    ]);
    expect(await one.punsubscribe()).toBe(0);
  });
});

test("a private server that died is started again by the next connection", async () => {
  const { client } = await opened(undefined);
  await client()
    .shutdown()
    .catch(() => {});
  await expect.poll(() => client().ping(), { timeout: 20_000 }).toBe("PONG");
});

test("a version 1 journal opens without its torn last line, and a damaged one is left alone", async () => {
  const dataDir = scratch();
  const path = join(dataDir, "builtin-1", "journal.jsonl");
  mkdirSync(join(dataDir, "builtin-1"));
  writeFileSync(path, "nonsense\n");
  await expect(openBackend("builtin", { dataDir })).rejects.toThrow(/journal.jsonl is damaged/);
  expect(readFileSync(path, "utf8")).toBe("nonsense\n");
  writeFileSync(path, `${readFileSync(new URL("fixtures/journal-v1.jsonl", import.meta.url))}{"now":30`);
  const redis = (await opened("builtin", dataDir)).client("connectDurable");
  expect([await redis.hgetall("room"), await redis.get("old")]).toEqual([{ name: "锁", votes: "2" }, "1"]);
});

test("a URL carries a password, a restricted user and a database, and no error repeats the password", async () => {
  const user = ["--user", "pupil", "on", ">s3cret", "~*", "&*", "+@all", "-@dangerous"];
  const server = await startRedis(undefined, "--requirepass", "s3cret", ...user);
  onTestFinished(server.kill);
  const as = (account, rest = "") => server.url.replace("//", `//${account}@`) + rest;
  await (await opened(as("pupil:s3cret", "/3"))).client().set("k", "1");
  const { backend, client } = await opened(as(":s3cret"));
  expect(backend.label).toMatch(/^(Redis|Valkey) \d/);
  expect(await client().pipeline().get("k").select(3).get("k").exec()).toEqual([
    [null, null],
    [null, "OK"],
    [null, "1"],
  ]);
  for (const [url, cause] of [
    [server.url, /NOAUTH/],
    [as("nobody:s3cret"), /WRONGPASS/],
    [as(":s3cret", "/99"), /out of range/],
    [as(":s3cret", "/x"), /Give a redis/],
    [`redis://:s3cret@127.0.0.1:${await freePort()}`, /ECONNREFUSED/],
  ]) {
    const error = await openBackend(url).catch((thrown) => thrown);
    expect(error).toMatchObject({ name: "InputError", message: expect.stringMatching(cause) });
    expect(error.message).not.toContain("s3cret");
  }
});

test("a rediss:// URL works only once its certificate is trusted", async () => {
  const folder = scratch();
  const [key, cert, port] = [join(folder, "key.pem"), join(folder, "cert.pem"), String(await freePort())];
  const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", cert], { stdio: "ignore" });
  const tls = [
    "--tls-port",
    port,
    "--tls-cert-file",
    cert,
    "--tls-key-file",
    key,
    "--tls-auth-clients",
    "no",
  ];
  onTestFinished((await startRedis(undefined, ...tls)).kill);
  const url = `rediss://127.0.0.1:${port}`;
  await expect(openBackend(url)).rejects.toThrow(/self.signed/);
  const code = `import { openBackend } from "${new URL("open.ts", import.meta.url)}"; console.log((await openBackend("${url}")).kind)`;
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ["--import", "tsx", "--input-type=module", "-e", code],
    {
      env: { ...process.env, NODE_EXTRA_CA_CERTS: cert },
    },
  );
  expect(stdout.trim()).toBe("url");
});
