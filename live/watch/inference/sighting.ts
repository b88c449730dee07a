import type { CommandEvent, TraceEvent } from "../../../engine/trace/event.ts";
import type { Item } from "../stretch.ts";

/** An event, and how it crossed the wire. Its thread is not known yet. */
export interface Sighting<Event extends TraceEvent = TraceEvent> {
  readonly event: Event;
  readonly item: Item;
}

export type Sent = Sighting<CommandEvent>;

export const isSent = (sighting: Sighting): sighting is Sent => sighting.event.kind === "command";

export const sameConnection = (a: Sighting, b: Sighting) => a.item.connection === b.item.connection;

/** Both were unanswered at once, which one thread does only in a pipeline. */
export const overlap = ({ item: a }: Sighting, { item: b }: Sighting) =>
  a.arrivedAt < b.answeredAt && b.arrivedAt < a.answeredAt;
