import { once } from "node:events";
import { WebSocket } from "ws";
import { SOCKET_PATH } from "../server/wire/limits.ts";
import type { Request } from "../server/wire/requests.ts";
import type { Response } from "../server/wire/responses.ts";

/** Resolves after the server's greeting. */
export async function connect(url: string): Promise<WebSocket> {
  const socket = new WebSocket(url + SOCKET_PATH);
  await once(socket, "message");
  return socket;
}

/** Sends the request, and parses every response up to the first of the awaited type. An error rejects. */
export function ask<Type extends Response["type"]>(
  socket: WebSocket,
  request: Request,
  awaited: Type,
): Promise<Extract<Response, { type: Type }>> {
  return new Promise((resolve, reject) => {
    socket.removeAllListeners("message").on("message", (data) => {
      const response = JSON.parse(String(data));
      if (response.type === awaited) resolve(response);
      if (response.type === "error") reject(new Error(response.message));
    });
    socket.removeAllListeners("close").on("close", () => reject(new Error("The socket closed.")));
    socket.send(JSON.stringify(request));
  });
}
