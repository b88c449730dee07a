/** What the server sends. A request's last response is `finished`, `done`, `cancelled` or `error`. */
import * as z from "zod/mini";
import { eventSchema } from "../../engine/trace/event.ts";
import { traceSchema, verdictSchema } from "../../engine/trace/trace.ts";
import { comparisonSchema, differenceSchema } from "../../live/comparison.ts";
import { ERROR_CODES } from "../../live/error-codes.ts";
import { requestIdSchema as id } from "./requests.ts";

const count = z.int().check(z.gte(0));
const list = <T extends z.ZodMiniType>(item: T) => z.readonly(z.array(item));

const costSchema = z.object({
  /** Sent by threads, failed attempts included. A script or a transaction counts once. */
  commands: count,
  /** From the threads' start until the last one ended. */
  durationMs: z.number(),
  /** Summed over threads: time inside `retry` before its last attempt, and inside `waiting`. */
  waitingMs: z.number(),
});

export const responseSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("hello"),
    backend: z.object({ kind: z.enum(["url", "private", "builtin"]), label: z.string() }),
  }),
  /** Sent unasked when Redis stops answering, and again when it is back. */
  z.object({ type: z.literal("redis"), reachable: z.boolean() }),
  /** The trace so far: its subject, setup and initial keys, and no events. */
  z.object({ type: z.literal("started"), id, trace: traceSchema }),
  z.object({ type: z.literal("events"), id, events: list(eventSchema) }),
  z.object({
    type: z.literal("finished"),
    id,
    ...z.pick(traceSchema, { ending: true, violations: true, verdict: true }).shape,
    cost: costSchema,
    differences: list(differenceSchema),
    comparison: z.optional(comparisonSchema),
  }),
  z.object({
    type: z.literal("sample"),
    id,
    run: count,
    outcome: z.unknown(),
    verdict: verdictSchema,
    cost: costSchema,
    trace: z.optional(traceSchema),
  }),
  z.object({ type: z.literal("done"), id }),
  z.object({ type: z.literal("cancelled"), id }),
  z.object({
    type: z.literal("error"),
    /** Absent when the message had no readable one. */
    id: z.optional(id),
    code: z.enum(ERROR_CODES),
    /** The path of the field at fault, such as "threads" or "params.lease". */
    field: z.optional(z.string()),
    /** In English. */
    message: z.string(),
  }),
]);

export type Response = z.infer<typeof responseSchema>;
export type ResponseOf<Type extends Response["type"]> = Extract<Response, { type: Type }>;
