import type { Socket } from "node:net";
import type { WebSocket } from "ws";
import type { Response } from "../wire/responses.ts";

const MEGABYTE = 1024 * 1024;
const MAX_UNREAD = 16 * MEGABYTE;
/** Once all readers together are this far behind, each is allowed only a little. */
const MAX_UNREAD_IN_ALL = 96 * MEGABYTE;
const MAX_UNREAD_WHEN_FULL = MEGABYTE / 16;

let unreadInAll = 0;

/** Also to be called on a ping, which the socket answers by itself. */
export function cutOffIfBehind(socket: WebSocket): void {
  if (socket.bufferedAmount > (unreadInAll > MAX_UNREAD_IN_ALL ? MAX_UNREAD_WHEN_FULL : MAX_UNREAD))
    socket.terminate();
}

/** Resolves once the message has left, or cannot. A reader that is too far behind is cut off. */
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
 * A `send` that lets a run's start and events wait briefly for what follows them. A short race then leaves in
 * one write, and its reader is not woken to compete with it.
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
