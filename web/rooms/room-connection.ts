import { ROOM_SOCKET_PATH } from "../../server/wire/room-limits.ts";
import type { Greeting, RoomRequest, WithoutId } from "../../server/wire/room-requests.ts";
import type { Refusal, RoomParts, RoomResponse } from "../../server/wire/room-responses.ts";
import { type ReconnectingSocket, reconnectingSocket } from "../socket/reconnecting.ts";
import { createStore } from "../storage/store.ts";

const RETRY_MS = 3000;

export interface RoomView extends Partial<RoomParts> {
  /** Whether the server has taken this page in, and is still heard from. */
  readonly online: boolean;
  /** Why the server will not take this page in. The link has stopped trying. */
  readonly refused?: Refusal | undefined;
}

export type Answer = "done" | "offline" | Refusal;

/** One page's connection to a room. It greets again after every break, and the server resends each part. */
export class RoomConnection {
  readonly view = createStore<RoomView>({ online: false });
  readonly #greeting: WithoutId<Greeting>;
  readonly #asked = new Map<number, (answer: Answer) => void>();
  #socket: ReconnectingSocket | undefined;
  #lastId = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(greeting: WithoutId<Greeting>) {
    this.#greeting = greeting;
  }

  /** Returns the way to close it. */
  open(): () => void {
    this.#connect();
    return () => this.#drop();
  }

  ask(request: WithoutId<RoomRequest>): Promise<Answer> {
    return this.view.get().online ? this.#send(request) : Promise.resolve("offline");
  }

  #send(request: WithoutId<RoomRequest>): Promise<Answer> {
    const id = ++this.#lastId;
    this.#socket?.send(JSON.stringify({ ...request, id }));
    return new Promise((resolve) => this.#asked.set(id, resolve));
  }

  #connect(): void {
    this.#drop();
    this.#socket = reconnectingSocket(ROOM_SOCKET_PATH, {
      onOpen: async () => {
        const answer = await this.#send(this.#greeting);
        if (answer === "done") this.#update({ online: true });
        else if (answer !== "offline") this.#turnedAway(answer);
      },
      onMessage: (text) => this.#receive(JSON.parse(text)),
      onClose: () => this.#lost(),
    });
  }

  #receive(response: RoomResponse): void {
    if (response.type === "part") return void this.#update({ [response.name]: response.value });
    const answer = response.type === "done" ? "done" : response.reason;
    if (response.id !== undefined) {
      this.#asked.get(response.id)?.(answer);
      this.#asked.delete(response.id);
    } else if (answer !== "done") this.#turnedAway(answer);
  }

  #turnedAway(reason: Refusal): void {
    this.#drop();
    if (reason === "unavailable")
      this.#timer = setTimeout(() => this.#connect(), RETRY_MS * (0.5 + Math.random()));
    else this.#update({ refused: reason });
  }

  #drop(): void {
    clearTimeout(this.#timer);
    this.#socket?.close();
    this.#socket = undefined;
    this.#lost();
  }

  #lost(): void {
    this.#update({ online: false });
    for (const resolve of this.#asked.values()) resolve("offline");
    this.#asked.clear();
  }

  #update(patch: Partial<RoomView>): void {
    this.view.set({ ...this.view.get(), ...patch });
  }
}
