import { createStore } from "../storage/store.ts";
import { type Delay, onDelay } from "./prefetch.ts";

/** The files that the page or its workers are waiting for, by URL. */
export const delays = createStore<ReadonlyMap<string, Delay>>(new Map());

export function noteDelay(url: string, delay: Delay | undefined): void {
  const next = new Map(delays.get());
  if (delay) next.set(url, delay);
  else next.delete(url);
  delays.set(next);
}

onDelay(noteDelay);
