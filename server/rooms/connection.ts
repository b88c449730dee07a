import type { Writable } from "node:stream";
import pLimit from "p-limit";
import type { WebSocket } from "ws";
import { MAX_ROOM_MESSAGE_BYTES } from "../wire/room-limits.ts";
import {
  type Greeting,
  greetingSchema,
  learnerRequestSchema,
  teacherRequestSchema,
} from "../wire/room-requests.ts";
import type { Invitation } from "../wire/room-responses.ts";
import { actAsLearner, actAsTeacher, type Race } from "./actions.ts";
import { Allowance } from "./allowance.ts";
import type { EntryGuard } from "./entry-guard.ts";
import type { Hub } from "./hub.ts";
import { join } from "./membership.ts";
import { parse, Refused, refusalOf } from "./refused.ts";
import { learnerIdOf } from "./secrets.ts";
import { partFrame, Sender } from "./sender.ts";

const GREETING_MS = 10_000;
const MAX_WAITING = 16;

export interface Caller {
  readonly hub: Hub;
  readonly guard: EntryGuard;
  readonly race: Race;
  readonly stream: Writable;
  readonly address: string;
  invitation(invite: string): Promise<Invitation>;
}

/** Serves one page: a greeting, then its requests, one at a time and in order. */
export function serveConnection(socket: WebSocket, caller: Caller): void {
  const sender = new Sender(socket, caller.stream);
  const allowance = new Allowance();
  const inOrder = pLimit(1);
  const gone = new AbortController();
  const greetingTimeout = setTimeout(() => socket.terminate(), GREETING_MS);
  let act: ((request: unknown) => Promise<void>) | undefined;

  const onDisconnect = (undo: () => void) =>
    gone.signal.aborted ? undo() : gone.signal.addEventListener("abort", undo);

  async function greet(greeting: Greeting): Promise<void> {
    await caller.guard.check(caller.address, greeting);
    const { room, end } = await caller.hub.visit(greeting.code);
    onDisconnect(end);
    if (greeting.type === "teach") {
      const invitation = await caller.invitation(room.mirror.state.get("room")?.invite ?? "");
      sender.offer([partFrame("invitation", invitation)]);
      onDisconnect(room.admit(sender));
      act = (request) =>
        actAsTeacher(room, parse(teacherRequestSchema, request), (race) => caller.race(race, gone.signal));
    } else {
      const learner = learnerIdOf(greeting.token);
      await room.mirror.transact((change) => join(change, learner, greeting.name));
      onDisconnect(room.admit(sender, learner));
      act = async (request) => {
        const parsed = parse(learnerRequestSchema, request);
        await allowance.waitForTurn(parsed.type);
        await actAsLearner(room, learner, parsed);
      };
    }
    clearTimeout(greetingTimeout);
  }

  async function answer(text: string): Promise<void> {
    let id: number | undefined;
    try {
      const request = parseJson(text);
      id = typeof request?.id === "number" ? request.id : undefined;
      // A ping skips the queue, or a long race would look like a dead connection.
      if (request?.type !== "ping")
        await inOrder(() => (act ? act(request) : greet(parse(greetingSchema, request))));
      sender.answer({ type: "done", id: id ?? 0 });
    } catch (error) {
      const response = { type: "refused", id, ...refusalOf(error) } as const;
      if (act && id !== undefined) sender.answer(response);
      else sender.end(response);
    }
  }

  for (const event of ["message", "ping", "pong"]) {
    socket.on(event, () => allowance.spend().catch(() => socket.terminate()));
  }
  socket.on("message", (data: Buffer) => {
    if (socket.readyState !== socket.OPEN) return;
    if (inOrder.pendingCount >= MAX_WAITING) return socket.terminate();
    if (data.length <= MAX_ROOM_MESSAGE_BYTES) return void answer(String(data));
    sender.end({
      type: "refused",
      reason: "invalid",
      detail: `A message is at most ${MAX_ROOM_MESSAGE_BYTES} bytes.`,
    });
  });
  socket.on("close", () => {
    clearTimeout(greetingTimeout);
    inOrder.clearQueue();
    gone.abort();
  });
}

function parseJson(text: string): { id?: unknown; type?: unknown } | null {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refused("invalid", "A message must be JSON.");
  }
}
