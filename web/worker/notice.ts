import type { Delay } from "../parts/prefetch.ts";

/** What a worker tells the page unasked, beside its answers to calls. */
export type WorkerNotice =
  | { readonly notice: "ready" }
  | { readonly notice: "delay"; readonly url: string; readonly delay: Delay | undefined };
