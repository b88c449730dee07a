import type { Writable } from "node:stream";
import type { WebSocket } from "ws";
import type { RoomParts, RoomResponse } from "../wire/room-responses.ts";

/** With this much unsent, a connection gets no more parts until it has drained. */
const BEHIND_BYTES = 64 * 1024;
const HOPELESS_BYTES = 2 * 1024 * 1024;

/** A part encoded once, however many connections it goes to. */
export type PartFrame = readonly [name: keyof RoomParts, frame: Buffer];

export function partFrame<Name extends keyof RoomParts>(name: Name, value: RoomParts[Name]): PartFrame {
  return [name, Buffer.from(JSON.stringify({ type: "part", name, value }))];
}

/**
 * The sending side of one connection. Nothing queues for a slow client: it is told the latest of each part
 * once it can take more, and never the ones between.
 */
export class Sender {
  readonly #socket: WebSocket;
  readonly #stream: Writable;
  readonly #sent = new Map<string, Buffer>();
  readonly #unsent = new Map<string, Buffer>();

  /** `stream` is what the socket writes to. */
  constructor(socket: WebSocket, stream: Writable) {
    this.#socket = socket;
    this.#stream = stream;
  }

  offer(parts: readonly PartFrame[]): void {
    for (const [name, frame] of parts) {
      // Pages rely on the parts arriving in this order, and a map keeps a replaced entry in its old place.
      this.#unsent.delete(name);
      this.#unsent.set(name, frame);
    }
    // System calls are most of the cost of a broadcast, so the parts are corked into one write.
    this.#stream.cork();
    this.#flush();
    this.#stream.uncork();
  }

  answer(response: RoomResponse): void {
    if (this.#socket.bufferedAmount > HOPELESS_BYTES) this.#socket.terminate();
    else this.#write(JSON.stringify(response));
  }

  end(response: RoomResponse): void {
    this.answer(response);
    this.#socket.close();
  }

  readonly #flush = (): void => {
    for (const [part, frame] of this.#unsent) {
      if (this.#socket.bufferedAmount > BEHIND_BYTES) return;
      this.#unsent.delete(part);
      const sent = this.#sent.get(part);
      this.#sent.set(part, frame);
      if (!sent?.equals(frame)) this.#write(frame);
    }
  };

  #write(frame: Buffer | string): void {
    if (this.#socket.readyState === this.#socket.OPEN)
      this.#socket.send(frame, { binary: false }, this.#flush);
  }
}
