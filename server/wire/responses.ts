/** What the server sends. A request's last response is `finished`, `done`, `cancelled` or `error`. */
import * as z from "zod/mini";
import { eventSchema, replySchema } from "../../engine/trace/event.ts";
import { traceSchema, verdictSchema } from "../../engine/trace/trace.ts";
import { requestIdSchema as id } from "./requests.ts";

const count = z.int().check(z.gte(0));
const list = <T extends z.ZodMiniType>(item: T) => z.readonly(z.array(item));

export const ERROR_CODES = [
  /** Not JSON, or not a request. */
  "bad-message",
  /** An unknown lesson, variant or parameter, a value out of range, or a schedule that does not fit. */
  "bad-input",
  /** Too many requests are waiting. */
  "busy",
  "too-many-events",
  "too-long",
  /** Redis cannot be reached, or went away during the run. */
  "redis-down",
  /** Redis is out of memory or connections, is read-only, or denies a command. */
  "redis-refused",
  "internal",
] as const;

const costSchema = z.object({
  /** Sent by threads, failed attempts included. A script or a transaction counts once. */
  commands: count,
  /** From the threads' start until the last one ended. */
  durationMs: z.number(),
  /** Summed over threads: time inside `retry` before its last attempt, and inside `waiting`. */
  waitingMs: z.number(),
});

/** Redis did not answer as the model did. The trace always holds Redis's reply. */
const differenceSchema = z.object({
  phase: z.enum(["setup", "threads", "ending"]),
  /** The event, in the `threads` phase. */
  seq: z.optional(count),
  command: list(z.string()),
  expected: replySchema,
  actual: replySchema,
});

const comparisonSchema = z.object({
  /**
   * Only `confirmed` keeps the recorded verdict; the others make it "incomplete". `expired-early`: a key ran
   * out before its turn, because the machine was slow.
   */
  status: z.enum(["confirmed", "differs", "expired-early"]),
  /** How many replies were compared. */
  compared: count,
});

export const responseSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("hello"),
    backend: z.object({ kind: z.enum(["url", "private", "builtin"]), label: z.string() }),
  }),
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

export type ErrorCode = (typeof ERROR_CODES)[number];
export type Difference = z.infer<typeof differenceSchema>;
export type Comparison = z.infer<typeof comparisonSchema>;
export type Response = z.infer<typeof responseSchema>;
export type ResponseOf<Type extends Response["type"]> = Extract<Response, { type: Type }>;
