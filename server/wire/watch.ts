/** The messages of the "Your app" page's socket. */
import * as z from "zod/mini";
import type { Picture } from "../../live/watch/watcher.ts";

const count = z.int().check(z.gte(0));
const filter = z.string();

export const watchRequestSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("ping"), id: count }),
  z.object({
    type: z.literal("view"),
    filter: z.optional(filter),
    from: z.optional(count),
    to: z.optional(count),
    database: z.optional(count),
  }),
  /** Without a filter, even an empty one, it ends the hold. */
  z.object({ type: z.literal("hold"), filter: z.optional(filter) }),
  z.object({ type: z.literal("release"), id: count, loseReply: z.optional(z.boolean()) }),
  z.object({ type: z.literal("drop"), connection: count }),
  z.object({ type: z.literal("expire"), key: z.string(), database: count }),
]);

export type WatchRequest = z.infer<typeof watchRequestSchema>;

export interface WatchStatus {
  /** Differs each time that `watch` is started. Commands are numbered afresh then. */
  readonly session: string;
  /** The port that apps connect to. */
  readonly port: number;
  readonly backend: { readonly kind: "url" | "private" | "builtin"; readonly label: string };
  readonly connections: number;
  readonly total: number;
  readonly keptFrom: number;
  readonly unfollowed: number;
  /** The filter of the commands that are being held. */
  readonly holding: string | undefined;
  readonly unreachable: string | undefined;
}

export type WatchResponse =
  /** This server was not started by `watch`. */
  | { readonly type: "off" }
  | { readonly type: "done"; readonly id: number }
  | { readonly type: "status"; readonly status: WatchStatus }
  | { readonly type: "picture"; readonly picture: Picture }
  | {
      readonly type: "refused";
      readonly why: "bad-message" | "gone" | "no-lease" | "redis";
      readonly detail?: string;
    };
