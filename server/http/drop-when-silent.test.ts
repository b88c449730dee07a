import { once } from "node:events";
import { expect, onTestFinished, test, vi } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { dropWhenSilent } from "./drop-when-silent.ts";

async function watchedPair(autoPong) {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  const server = new WebSocketServer({ port: 0, host: "127.0.0.1" });
  await once(server, "listening");
  const client = new WebSocket(`ws://127.0.0.1:${server.address().port}`, { autoPong });
  const [[socket]] = await Promise.all([once(server, "connection"), once(client, "open")]);
  onTestFinished(() => {
    client.terminate();
    server.close();
    vi.useRealTimers();
  });
  dropWhenSilent(socket);
  return { client, socket };
}

test("a client that answers nothing is dropped within ten seconds", async () => {
  const { socket } = await watchedPair(false);
  vi.advanceTimersByTime(5000);
  expect(socket.readyState).toBe(WebSocket.OPEN);
  vi.advanceTimersByTime(4000);
  expect(socket.readyState).not.toBe(WebSocket.OPEN);
});

test.each(["pong", "message"])("a %s now and then keeps a client", async (event) => {
  const { client, socket } = await watchedPair(event === "pong");
  for (let round = 0; round < 5; round++) {
    vi.advanceTimersByTime(4000);
    if (event === "message") client.send("still here");
    await once(socket, event);
  }
  expect(socket.readyState).toBe(WebSocket.OPEN);
});
