import type { Socket } from "node:net";
import type { WebSocket } from "ws";
import type { Response } from "../wire/responses.ts";

const MEGABYTE = 1024 * 1024;
const MAX_UNREAD = 16 * MEGABYTE;
/** Once this much is unread by all clients together, each may leave only `MAX_UNREAD_WHEN_FULL` unread. */
const MAX_UNREAD_IN_ALL = 96 * MEGABYTE;
const MAX_UNREAD_WHEN_FULL = MEGABYTE / 16;

let unreadInAll = 0;

/** Closes the socket of a client that has left too much unread. Call it on each ping too, since pongs also queue up. */
export function cutOffIfBehind(socket: WebSocket): void {
  if (socket.bufferedAmount > (unreadInAll > MAX_UNREAD_IN_ALL ? MAX_UNREAD_WHEN_FULL : MAX_UNREAD))
    socket.terminate();
}

/** Resolves once the message has been written, or the socket has closed. */
function send(socket: WebSocket, response: Response): Promise<void> {
  cutOffIfBehind(socket);
  const text = JSON.stringify(response);
  unreadInAll += text.length;
  return new Promise((resolve) =>
    socket.send(text, () => {
      unreadInAll -= text.length;
      resolve();
    }),
  );
}

const GATHER_MS = 10;

/**
 * Returns a `send` that holds a run's first responses back for a few milliseconds. A short race is then sent in one
 * write, so a browser on the same machine does not take CPU time from the race while it runs.
 */
export function gatheringSend(socket: WebSocket, stream: Socket): (response: Response) => Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const flush = () => {
    clearTimeout(timer);
    timer = undefined;
    stream.uncork();
  };
  return (response) => {
    const more = response.type === "started" || response.type === "events";
    if (more && !timer) {
      stream.cork();
      timer = setTimeout(flush, GATHER_MS);
    }
    const sent = send(socket, response);
    if (!more && timer) flush();
    return sent;
  };
}
