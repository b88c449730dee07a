import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { openBackend } from "../../live/backends/open.ts";
import { findRedisServer } from "../../live/backends/private-redis.ts";
import { Runner } from "../../live/runner/runner.ts";
import { classroom, connect, startServer } from "./fixtures/classroom.ts";

// A test cannot fill a real disk without special rights. In this process, writes stop halfway instead.
const disk = vi.hoisted(() => ({ full: false }));
vi.mock("node:fs", async (original) => {
  const fs = await original();
  const limited =
    (write) =>
    (file, data, ...rest) => {
      if (!disk.full) return write(file, data, ...rest);
      write(file, data.slice(0, data.length / 2));
      throw new Error("ENOSPC: no space left on device");
    };
  return { ...fs, appendFileSync: limited(fs.appendFileSync), writeSync: limited(fs.writeSync) };
});

/** Puts on PATH a redis-server that counts its starts, and whose files cannot grow while `full` exists. */
function limitRedis(folder) {
  const script = `#!/bin/sh
    echo >> "${folder}/starts"
    if [ -e "${folder}/full" ]; then ulimit -f 0; fi
    exec "${findRedisServer()}" "$@"`;
  mkdirSync(join(folder, "bin"));
  writeFileSync(join(folder, "bin", "redis-server"), script, { mode: 0o755 });
  vi.stubEnv("PATH", join(folder, "bin") + delimiter + process.env.PATH);
}

test.each([
  ["the private Redis", undefined],
  ["the built-in Redis", "builtin"],
])("with %s, a full disk is logged and refused, keeps nothing, and heals", async (_, choice) => {
  const dataDir = mkdtempSync(join(tmpdir(), "racelab-full-"));
  const log = vi.spyOn(console, "error").mockImplementation(() => {});
  limitRedis(dataDir);
  let stop = async () => {};
  onTestFinished(async () => {
    disk.full = false;
    await stop();
    log.mockRestore();
    vi.unstubAllEnvs();
    rmSync(dataDir, { recursive: true });
  });
  async function serve() {
    const backend = await openBackend(choice, { dataDir });
    const runner = new Runner(backend);
    const server = await startServer(runner);
    stop = () =>
      server
        .stop()
        .then(() => runner.close())
        .then(backend.close);
    return { url: server.url, backend };
  }
  async function restartRedis({ kind, connectDurable }) {
    if (kind !== "private") return;
    await connectDurable({ retryStrategy: null })
      .on("error", () => {})
      .shutdown()
      .catch(() => {});
  }
  const starts = () => readFileSync(join(dataDir, "starts"), { flag: "a+" }).length;

  let { url, backend } = await serve();
  const { code, secret } = await classroom([url], ["Ada"]);
  const enter = (name) => {
    const client = connect(url);
    return client.ask({ type: "join", code, token: client.token, name });
  };
  async function names() {
    const response = await fetch(`${url}/api/rooms/${code}/results.csv`, {
      headers: { authorization: `Bearer ${secret}` },
    });
    return (await response.text()).match(/\w+(?=","joined")/g);
  }

  writeFileSync(join(dataDir, "full"), "");
  await restartRedis(backend);
  disk.full = true;
  await expect.poll(() => enter("Bo"), { timeout: 10_000 }).toBe("disk-full");
  await expect.poll(names, { timeout: 10_000 }).toEqual(["Ada"]);
  const startsSoFar = starts();
  for (const name of ["Cy", "Di"]) expect(await enter(name)).toBe("disk-full");
  expect((await fetch(`${url}/api/rooms`, { method: "POST" })).status).toBe(507);
  expect(starts()).toBe(startsSoFar);
  expect(log.mock.calls).toEqual([[expect.stringMatching(/^Cannot write to .*(no space|too large)/i)]]);

  rmSync(join(dataDir, "full"));
  await restartRedis(backend);
  disk.full = false;
  await expect.poll(() => enter("Ed"), { timeout: 10_000, interval: 200 }).toBe("done");
  expect(log).toHaveBeenLastCalledWith(expect.stringContaining("has space again"));
  await stop();
  ({ url } = await serve());
  expect(await names()).toEqual(["Ada", "Ed"]);
});
