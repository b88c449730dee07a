/** A teacher or a learner without a browser, for tests and the benchmark. */
import { EventEmitter, once } from "node:events";
import { gunzipSync } from "node:zlib";
import { nanoid } from "nanoid";
import { WebSocket } from "ws";
import type { Trace } from "../engine/trace/trace.ts";
import { ROOM_SOCKET_PATH, ROOMS_PATH } from "../server/wire/room-limits.ts";
import type { RoomRequest, WithoutId } from "../server/wire/room-requests.ts";
import type { CreatedRoom, RoomParts, RoomResponse } from "../server/wire/room-responses.ts";

const PATIENCE_MS = 30_000;

export async function openRoom(url: string): Promise<CreatedRoom> {
  return (await fetch(url + ROOMS_PATH, { method: "POST" })).json();
}

export class RoomClient {
  readonly socket: WebSocket;
  readonly parts: Partial<RoomParts> = {};
  readonly token = nanoid();
  /** Why the server ended the connection. */
  dismissed: string | undefined;
  readonly #events = new EventEmitter().setMaxListeners(0);
  #lastId = 0;

  constructor(url: string) {
    this.socket = new WebSocket(url + ROOM_SOCKET_PATH);
    this.socket.on("error", () => {});
    this.socket.on("message", (data) => {
      const response: RoomResponse = JSON.parse(String(data));
      if (response.type === "part") Object.assign(this.parts, { [response.name]: response.value });
      else if (response.id !== undefined) this.#events.emit(`answer ${response.id}`, response);
      else if (response.type === "refused") this.dismissed = response.reason;
      this.#events.emit("change");
    });
  }

  get trace(): Trace | undefined {
    const packed = this.parts.exhibit?.packed;
    return packed && JSON.parse(String(gunzipSync(Buffer.from(packed, "base64"))));
  }

  /** Resolves with "done", or with the server's reason for refusing. */
  async ask(request: WithoutId<RoomRequest>): Promise<string> {
    if (this.socket.readyState === WebSocket.CONNECTING) await once(this.socket, "open");
    const id = ++this.#lastId;
    this.socket.send(JSON.stringify({ ...request, id }));
    const [response] = await once(this.#events, `answer ${id}`, { signal: AbortSignal.timeout(PATIENCE_MS) });
    return response.reason ?? response.type;
  }

  /** Waits until `find` returns a truthy value for the room's parts, and resolves with that value. */
  until<T>(find: (parts: Partial<RoomParts>) => T | false | null | undefined): Promise<T> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`Still waiting for ${find}`)), PATIENCE_MS);
      const look = () => {
        const found = find(this.parts);
        if (!found) return void this.#events.once("change", look);
        clearTimeout(timer);
        resolve(found);
      };
      look();
    });
  }
}
