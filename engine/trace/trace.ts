import * as z from "zod/mini";
import { moveSchema } from "../schedule/move.ts";
import { eventSchema, exchangeSchema, keyWriteSchema, resultSchema } from "./event.ts";
import { learnedSchema } from "./learned.ts";
import { PROPERTIES } from "./property.ts";

const count = z.int().check(z.gte(0));
const list = <T extends z.ZodMiniType>(item: T) => z.readonly(z.array(item));

/** What `--expect` takes: a command, and its reply as text. */
const expectationSchema = z.object({ command: list(z.string()), reply: z.string() });

export const originSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("lesson"), lesson: z.string(), variant: z.string() }),
  /** `sources` holds the text of `name` and of every other file that a place refers to. */
  z.object({ kind: z.literal("file"), name: z.string(), sources: z.record(z.string(), z.string()) }),
  /** Processes, or requests to an app. `launched` is how many: each may have several lanes. */
  z.object({
    kind: z.literal("program"),
    name: z.string(),
    launched: count,
    outcome: z.optional(list(z.string())),
    expect: list(expectationSchema),
    learned: z.optional(learnedSchema),
  }),
]);

/** The number to chart: each thread that returns `counted` should have lowered `key` by `amount`. */
export const ledgerSchema = z.object({
  key: z.string(),
  amount: z.number(),
  counted: z.string(),
  /** The least that `key` may hold, where there is such a limit. */
  floor: z.optional(z.number()),
});

/** A scenario with its thread count and parameters settled. */
export const subjectSchema = z.object({
  origin: originSchema,
  threads: count,
  params: z.record(z.string(), z.number()),
  nodes: count,
  locks: list(z.string()),
  judgedBy: list(z.enum(PROPERTIES)),
  opaqueTokens: z.boolean(),
  /** The scenario has a `shared` object. */
  shared: z.optional(z.literal(true)),
  /** Absent where the scenario does not say. Its threads then run as separate processes. */
  oneProcess: z.optional(z.boolean()),
  startAfter: z.optional(count),
  /** Nothing on the wire names a thread, so which lane a command belongs to is a guess. */
  inferredLanes: z.optional(z.literal(true)),
  ledger: z.optional(ledgerSchema),
});

export const violationSchema = z.object({
  property: z.enum(PROPERTIES),
  /** In English; the page words its own sentence from the other fields. */
  message: z.string(),
  /** Whether the scenario is judged by this property. */
  judged: z.boolean(),
  /** The event at which it broke. */
  seq: count,
  /** The thread at fault first, then the others involved. */
  threads: list(count),
  lock: z.optional(z.string()),
});

export const verdictSchema = z.enum(["holds", "broken", "incomplete"]);

const nodeExchangeSchema = z.object({ node: count, ...exchangeSchema.shape });

/** A key that no order of the `writers`, one at a time, would have left as it is. Null stands for no such key. */
const serialMismatchSchema = z.object({
  key: z.string(),
  actual: z.nullable(z.string()),
  /** What the nearest of those orders leaves. */
  serial: z.nullable(z.string()),
  writers: list(count),
});

export const traceSchema = z.object({
  format: z.literal("racelab-trace"),
  version: z.literal(1),
  mode: z.enum(["race", "step", "explore", "replay", "watch"]),
  subject: subjectSchema,
  /** What ran the commands: "model", "builtin", or a server and version such as "Redis 7.0.15". */
  backend: z.string(),
  /** Absent from live races, where nobody chose the order. */
  schedule: z.optional(list(moveSchema)),
  /** The commands of `setup`, and the keys they left. */
  setup: list(nodeExchangeSchema),
  initial: list(z.object({ node: count, ...keyWriteSchema.shape })),
  events: list(eventSchema),
  /** Present once every thread has ended. */
  ending: z.optional(
    z.object({
      /** By thread. */
      results: list(resultSchema),
      /** The commands of `outcome` and `check`. */
      exchanges: list(nodeExchangeSchema),
      outcome: z.unknown(),
      /** What `check` returned, if it found fault. */
      complaint: z.optional(z.string()),
      serialMismatch: z.optional(serialMismatchSchema),
    }),
  ),
  violations: list(violationSchema),
  /** About this one run: "incomplete" while it has neither ended nor broken. */
  verdict: verdictSchema,
});

export type Origin = z.infer<typeof originSchema>;
export type Expectation = z.infer<typeof expectationSchema>;
export type Ledger = z.infer<typeof ledgerSchema>;
export type Subject = z.infer<typeof subjectSchema>;
export type Violation = z.infer<typeof violationSchema>;
export type Verdict = z.infer<typeof verdictSchema>;
export type NodeExchange = z.infer<typeof nodeExchangeSchema>;
export type SerialMismatch = z.infer<typeof serialMismatchSchema>;
export type Trace = z.infer<typeof traceSchema>;
export type Ending = NonNullable<Trace["ending"]>;
