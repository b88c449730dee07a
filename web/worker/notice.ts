import type { Delay } from "../parts/download.ts";

/** What a worker tells the page unasked, beside its answers to calls. */
export type WorkerNotice =
  | { readonly notice: "ready" }
  | { readonly notice: "delay"; readonly url: string; readonly delay: Delay | undefined }
  /** Sent before and after it starts a sandbox, which on a slow phone keeps it from answering for seconds. */
  | { readonly notice: "loading"; readonly loading: boolean };
