import { ROOM_SOCKET_PATH } from "../../server/wire/room-limits.ts";
import type { Greeting, RoomRequest, WithoutId } from "../../server/wire/room-requests.ts";
import type {
  Activity,
  PartResponse,
  Refusal,
  RoomParts,
  RoomResponse,
} from "../../server/wire/room-responses.ts";
import { type ReconnectingSocket, reconnectingSocket } from "../socket/reconnecting.ts";
import { createStore } from "../storage/store.ts";

const RETRY_MS = 3000;

export interface RoomView extends Partial<RoomParts> {
  /** Whether the server has taken this page in, and is still heard from. */
  readonly online: boolean;
  /** Why the server will not take this page in. The connection has stopped trying. */
  readonly refused?: Refusal | undefined;
  /** Why the server could not take this page in at the last try. The connection tries again. */
  readonly delayed?: Refusal | undefined;
}

/** "offline" is for what will be sent again by itself, and "unanswered" for what will not. */
export type Answer = SocketAnswer | "unanswered";
type SocketAnswer = "done" | "offline" | Refusal;

/** Whether the same request may well succeed later. */
export const isTemporary = (answer: Answer) =>
  ["offline", "unanswered", "unavailable", "disk-full"].includes(answer);

/** The same for as long as an activity lasts, however its seats or votes change. */
export const identityOf = (current: Activity) =>
  "activity" in current ? current.activity : JSON.stringify(current);

/** One page's connection to a room. It greets again after every break, and the server resends each part. */
export class RoomConnection {
  readonly view = createStore<RoomView>({ online: false });
  readonly #greeting: WithoutId<Greeting>;
  readonly #asked = new Map<number, (answer: SocketAnswer) => void>();
  #socket: ReconnectingSocket | undefined;
  #lastId = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(greeting: WithoutId<Greeting>) {
    this.#greeting = greeting;
  }

  /** Returns a function that closes it. */
  open(): () => void {
    this.#connect();
    return () => this.#drop();
  }

  ask(request: WithoutId<RoomRequest>): Promise<Answer> {
    return this.view.get().online ? this.#send(request) : Promise.resolve("offline");
  }

  #send(request: WithoutId<RoomRequest>): Promise<SocketAnswer> {
    const id = ++this.#lastId;
    this.#socket?.send(JSON.stringify({ ...request, id }));
    return new Promise((resolve) => this.#asked.set(id, resolve));
  }

  #connect(): void {
    this.#drop();
    this.#socket = reconnectingSocket(ROOM_SOCKET_PATH, {
      onOpen: async () => {
        const answer = await this.#send(this.#greeting);
        if (answer === "done") this.#update({ online: true, delayed: undefined });
        else if (answer !== "offline") this.#turnedAway(answer);
      },
      onMessage: (text) => this.#receive(JSON.parse(text)),
      onClose: () => this.#lost(),
    });
  }

  #receive(response: RoomResponse): void {
    if (response.type === "part") return void this.#take(response);
    const answer = response.type === "done" ? "done" : response.reason;
    if (response.id !== undefined) {
      this.#asked.get(response.id)?.(answer);
      this.#asked.delete(response.id);
    } else if (answer !== "done") this.#turnedAway(answer);
  }

  /** A new activity's trace follows it in a message of its own. Until then, the old one must not pass for it. */
  #take(part: PartResponse): void {
    const { stage } = this.view.get();
    const replaced = part.name === "stage" && stage && identityOf(stage) !== identityOf(part.value);
    this.#update({ [part.name]: part.value, ...(replaced && { exhibit: null, cursor: null }) });
  }

  #turnedAway(reason: Refusal): void {
    this.#drop();
    if (!isTemporary(reason)) return void this.#update({ refused: reason, delayed: undefined });
    this.#update({ delayed: reason });
    this.#timer = setTimeout(() => this.#connect(), RETRY_MS * (0.5 + Math.random()));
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
