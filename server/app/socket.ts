import type { Socket } from "node:net";
import type { FastifyInstance } from "fastify";
import pLimit from "p-limit";
import type { WebSocket } from "ws";
import { LiveError } from "../../live/live-error.ts";
import type { Runner } from "../../live/runner/runner.ts";
import { dropWhenSilent } from "../http/drop-when-silent.ts";
import { SOCKET_PATH } from "../wire/limits.ts";
import type { Response } from "../wire/responses.ts";
import { answer, type Job } from "./answer.ts";
import { gatheringSend } from "./outbox.ts";
import { readRequest } from "./read-request.ts";
import { RedisWatch } from "./redis-watch.ts";

/** Limits are per socket, never per IP address, because a whole lecture hall may share one address. */
export const MAX_OPEN_REQUESTS = 32;
const RUNNING_AT_ONCE = 4;

function failure(id: number, error: unknown): Response {
  if (error instanceof LiveError)
    return { type: "error", id, code: error.code, field: error.field, message: error.message };
  console.error(error);
  return { type: "error", id, code: "internal", message: "The server failed. Its log has the cause." };
}

function attend(socket: WebSocket, stream: Socket, runner: Runner, watch: RedisWatch): void {
  const send = gatheringSend(socket, stream);
  const open = new Map<number, AbortController>();
  const inTurn = pLimit(RUNNING_AT_ONCE);

  const carryOut = async (job: Job) => {
    const { id } = job;
    const controller = new AbortController();
    const { signal } = controller;
    open.set(id, controller);
    const last = await inTurn(() => {
      signal.throwIfAborted();
      return answer(runner, job, { signal, send });
    }).catch((error): Response => (signal.aborted ? { type: "cancelled", id } : failure(id, error)));
    open.delete(id);
    await send(last);
  };

  const receive = (text: string) => {
    const request = readRequest(text);
    if (request.type === "error") return send(request);
    const { id } = request;
    if (request.type === "ping") return send({ type: "done", id });
    if (request.type === "cancel") return open.get(id)?.abort();
    if (open.has(id))
      return send(failure(id, new LiveError("bad-message", `Request ${id} is still open.`, "id")));
    if (open.size < MAX_OPEN_REQUESTS) return carryOut(request);
    return send(failure(id, new LiveError("busy", `A socket may have ${MAX_OPEN_REQUESTS} requests open.`)));
  };

  socket.on("message", (data) => void receive(String(data)));
  socket.once("close", () => {
    for (const controller of open.values()) controller.abort();
  });
  dropWhenSilent(socket);
  const { kind, label } = runner.backend;
  void send({ type: "hello", backend: { kind, label } });
  socket.once(
    "close",
    watch.listen((reachable) => void send({ type: "redis", reachable })),
  );
}

export async function liveSocket(
  app: FastifyInstance,
  { runner }: { readonly runner: Runner },
): Promise<void> {
  const watch = new RedisWatch(runner.backend);
  app.addHook("onClose", async () => watch.close());
  app.get(SOCKET_PATH, { websocket: true }, (socket, request) =>
    attend(socket, request.socket, runner, watch),
  );
}
