import { randomBytes } from "node:crypto";
import { once } from "node:events";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { MAX_ROOM_MESSAGE_BYTES } from "../wire/room-limits.ts";
import { classroom, twoServers, UNLOCKED } from "./fixtures/classroom.ts";
import { partFrame, Sender } from "./sender.ts";

const rig = twoServers();

test("a bad request is refused by the name of its field, and the connection goes on", async () => {
  const { teacher } = await classroom(rig.urls);
  teacher.socket.send(JSON.stringify({ type: "deal", id: 99, lesson: "unlocked", threads: 21 }));
  const [data] = await once(teacher.socket, "message");
  expect(JSON.parse(data)).toMatchObject({
    id: 99,
    reason: "invalid",
    detail: expect.stringMatching(/^threads: /),
  });
  expect(await teacher.ask({ type: "follow", lesson: "nope", variant: "default" })).toBe("invalid");
  expect(await teacher.ask({ type: "poll", lesson: "rate-limit", variant: "script" })).toBe("invalid");
  expect(await teacher.ask({ type: "follow", ...UNLOCKED })).toBe("done");
});

test("well-formed nonsense is refused, and is never taken for a failure of the server", async () => {
  const { teacher, start } = await classroom(rig.urls);
  const real = await start({ type: "deal", lesson: "unlocked", threads: 2 });
  const word = fc.oneof(fc.constantFrom(real, "unlocked", "default", "__proto__", ""), fc.string());
  const request = (type, fields) => fc.record({ type: fc.constant(type), ...fields });
  const requests = fc.oneof(
    request("tap", { activity: word, thread: fc.nat(25), sent: fc.nat(2) }),
    request("reseat", { activity: word, thread: fc.nat(25) }),
    request("reveal", { activity: word }),
    request("project", { activity: word, learner: word }),
    request("remove", { learner: word }),
    request("challenge", { lesson: word }),
    request("race", { lesson: word, variant: word, threads: fc.nat(25) }),
    fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 })),
  );
  for (const each of fc.sample(requests, { seed: 6, numRuns: 90 })) {
    expect(await teacher.ask(each), JSON.stringify(each)).not.toBe("unavailable");
  }
});

test("flooding, an oversized message and broken JSON each end that connection alone", async () => {
  const { learners, start } = await classroom(rig.urls, ["Flood", "Big", "Broken", "Ada"]);
  const [flood, big, broken, ada] = learners;
  const activity = await start({ type: "poll", ...UNLOCKED });
  const closed = Promise.all([flood, big, broken].map(({ socket }) => once(socket, "close")));
  for (let id = 0; id < 2000; id++) flood.socket.send(JSON.stringify({ type: "ping", id }));
  big.socket.send("x".repeat(MAX_ROOM_MESSAGE_BYTES + 1));
  broken.socket.send("{");
  await closed;
  expect([big.dismissed, broken.dismissed]).toEqual(["invalid", "invalid"]);
  expect(await ada.ask({ type: "vote", activity, guess: 0 })).toBe("done");
});

test("a client that stops reading holds little memory, and later gets the latest state", async () => {
  const server = new WebSocketServer({ port: 0, host: "127.0.0.1" });
  await once(server, "listening");
  const client = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  const [[socket, request]] = await Promise.all([once(server, "connection"), once(client, "open")]);
  onTestFinished(() => {
    client.terminate();
    server.close();
  });
  client.pause();
  const sender = new Sender(socket, request.socket);
  const packed = randomBytes(75_000).toString("base64");
  for (let id = 1; id <= 500; id++) sender.offer([partFrame("exhibit", { id: String(id), packed })]);
  expect(socket.bufferedAmount).toBeLessThan(300_000);

  const seen = [];
  client.on("message", (data) => seen.push(JSON.parse(data).value.id));
  client.resume();
  await expect.poll(() => seen.at(-1), { timeout: 20_000 }).toBe("500");
  expect(seen.length).toBeLessThan(500);
});

test("a server that missed a change while its subscription was down catches up", async () => {
  const { teacher, learners } = await classroom(rig.urls, ["Ada"]);
  await rig.redis.client("KILL", "TYPE", "pubsub");
  expect(await teacher.ask({ type: "follow", ...UNLOCKED })).toBe("done");
  expect(await learners[0].until(({ stage }) => stage.lesson)).toBe("unlocked");
});
