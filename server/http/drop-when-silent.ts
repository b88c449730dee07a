import type { WebSocket } from "ws";

/** Silence is counted in ticks, not by the clock, so that a stall of the server's own is not blamed on clients. */
const TICK_MS = 2000;
const SILENT_TICKS = 4;

/**
 * A phone that has left the network never closes its socket. So a quiet socket is pinged, and one that has been
 * silent for eight seconds is closed.
 */
export function dropWhenSilent(socket: WebSocket): void {
  let silentTicks = 0;
  for (const event of ["message", "pong"]) {
    socket.on(event, () => {
      silentTicks = 0;
    });
  }
  const ticker = setInterval(() => {
    if (++silentTicks >= SILENT_TICKS) socket.terminate();
    else if (silentTicks > 1) socket.ping();
  }, TICK_MS);
  socket.once("close", () => clearInterval(ticker));
}
