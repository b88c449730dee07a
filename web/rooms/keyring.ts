/** What this browser stores about the rooms that it teaches or has joined, so that a reload loses nothing. */
import * as z from "zod/mini";
import { learnerRequestSchema } from "../../server/wire/room-requests.ts";
import { createStored } from "../storage/stored.ts";

const placeSchema = z.object({
  token: z.string(),
  /** Set once the room has taken the learner in. */
  name: z.optional(z.string()),
  /** Requests that the server has not yet answered. A request replaces an earlier one with the same key. */
  unsent: z.catch(z.record(z.string(), learnerRequestSchema), {}),
  /** The moves so far at each challenge, as Step encodes them. */
  steps: z.record(z.string(), z.string()),
});

export const keyringSchema = z.object({
  version: z.literal(1),
  /** By room code: the teacher's secret. */
  secrets: z.record(z.string(), z.string()),
  places: z.record(z.string(), placeSchema),
});

export type Place = z.infer<typeof placeSchema>;

export const keyring = createStored("racelab.rooms", keyringSchema, { version: 1, secrets: {}, places: {} });

export function withEntry<T>(
  entries: Record<string, T>,
  key: string,
  value: T | undefined,
): Record<string, T> {
  const { [key]: _, ...others } = entries;
  return value === undefined ? others : { ...others, [key]: value };
}

export function keepSecret(code: string, secret: string | undefined): void {
  const kept = keyring.get();
  keyring.set({ ...kept, secrets: withEntry(kept.secrets, code, secret) });
}

export function keepPlace(code: string, place: Place): void {
  const kept = keyring.get();
  keyring.set({ ...kept, places: withEntry(kept.places, code, place) });
}

export function amendPlace(code: string, amend: (place: Place) => Partial<Place>): void {
  const place = keyring.get().places[code];
  if (place) keepPlace(code, { ...place, ...amend(place) });
}
