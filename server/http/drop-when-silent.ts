import type { WebSocket } from "ws";

const PING_EVERY_MS = 30_000;

/** A phone that has left the network never closes its socket. */
export function dropWhenSilent(socket: WebSocket): void {
  let heard = true;
  socket.on("pong", () => {
    heard = true;
  });
  const timer = setInterval(() => {
    if (heard) socket.ping();
    else socket.terminate();
    heard = false;
  }, PING_EVERY_MS);
  socket.once("close", () => clearInterval(timer));
}
