import { once } from "node:events";
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import { afterEach, expect, it, vi } from "vitest";
import { WatchedWorker } from "./watched-worker.ts";

const resolve = (name) => JSON.stringify(createRequire(import.meta.url).resolve(name));
const SCRIPT = `
  const { parentPort, threadId } = require("node:worker_threads");
  require(${resolve("comlink")}).expose({
    ping() {},
    load(gate) {
      parentPort.postMessage("busy");
      Atomics.wait(new Int32Array(gate), 0, 0);
    },
    id: () => threadId,
    spin() { for (;;); },
    slow: (ms) => new Promise((done) => setTimeout(done, ms, "done")),
  }, parentPort);
  parentPort.postMessage({ notice: "ready" });`;

const workers = [];

/** A real thread, with a browser worker's way of listening. */
function spawn(script) {
  const worker = new Worker(script, { eval: true });
  const events = new EventTarget();
  worker.on("message", (data) => events.dispatchEvent(new MessageEvent("message", { data })));
  worker.on("error", () => events.dispatchEvent(new Event("error")));
  workers.push(worker);
  return Object.assign(events, {
    postMessage: (message) => worker.postMessage(message),
    terminate: () => worker.terminate(),
  });
}

afterEach(async () => {
  vi.useRealTimers();
  await Promise.all(workers.splice(0).map((worker) => worker.terminate()));
});

it("ends a worker that spins, and gives the next call a new one", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  const watched = new WatchedWorker(() => spawn(SCRIPT));
  const first = await watched.call((remote) => remote.id());
  const spinning = watched.call((remote) => remote.spin()).catch((error) => error);
  await vi.advanceTimersByTimeAsync(30_000);
  expect(await spinning).toMatchObject({ fault: "stuck" });
  expect(await watched.call((remote) => remote.id())).not.toBe(first);
});

it("leaves alone a worker that is slow but answers", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  const watched = new WatchedWorker(() => spawn(SCRIPT));
  const first = await watched.call((remote) => remote.id());
  watched.call((remote) => remote.slow(600_000));
  for (let second = 0; second < 30; second++) {
    await vi.advanceTimersByTimeAsync(1000);
    expect(await watched.call((remote) => remote.id())).toBe(first);
  }
});

it("is patient with a worker that is busy for ten seconds", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  const worker = spawn(SCRIPT);
  const watched = new WatchedWorker(() => worker);
  await watched.call((remote) => remote.id());
  const gate = new Int32Array(new SharedArrayBuffer(4));
  const loading = watched.call((remote) => remote.load(gate.buffer));
  await once(worker, "message");
  await vi.advanceTimersByTimeAsync(10_000);
  Atomics.store(gate, 0, 1);
  Atomics.notify(gate, 0);
  await expect(loading).resolves.toBeUndefined();
});

it("reports a worker that cannot load, and tries again on the next call", async () => {
  const scripts = ["throw new Error('no')", SCRIPT];
  const watched = new WatchedWorker(() => spawn(scripts.shift()));
  await expect(watched.call((remote) => remote.id())).rejects.toMatchObject({ fault: "failed" });
  await expect(watched.call((remote) => remote.slow(0))).resolves.toBe("done");
});
