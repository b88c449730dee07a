import { useState } from "react";
import type { LearnerRequest, WithoutId } from "../../../server/wire/room-requests.ts";
import { useStore } from "../../storage/store.ts";
import { useDelivery } from "../delivery.ts";
import { amendPlace, keyring, withEntry } from "../keyring.ts";
import { type Answer, isTemporary, type RoomConnection } from "../room-connection.ts";

type Lasting = Extract<LearnerRequest, { type: "vote" | "draft" | "stuck" | "solve" }>;

/** A later request replaces an earlier one of its kind, except that no solution replaces a shorter one. */
const slotOf = (request: WithoutId<Lasting>) =>
  [request.type, request.activity, request.type === "solve" ? request.schedule.length : ""].join(":");

/**
 * Requests that must not be lost. Each is stored until the server has answered it, so it outlasts a dead
 * connection and a reload. The server treats a repeat as the same request.
 */
export function useOutbox(code: string, connection: RoomConnection) {
  const unsent = useStore(keyring).places[code]?.unsent ?? {};
  const [refused, setRefused] = useState<{ request: LearnerRequest; answer: Answer }>();

  useDelivery(connection, Object.entries(unsent)[0], async ([slot, request]) => {
    const answer = await connection.ask(request);
    if (answer === "done") setRefused((last) => (last?.request.type === request.type ? undefined : last));
    else if (answer !== "offline") setRefused({ request, answer });
    // A request that was replaced on its way leaves its successor in the slot.
    const isSent = (kept: LearnerRequest | undefined) => JSON.stringify(kept) === JSON.stringify(request);
    if (!isTemporary(answer))
      amendPlace(code, ({ unsent }) =>
        isSent(unsent[slot]) ? { unsent: withEntry(unsent, slot, undefined) } : {},
      );
    return answer;
  });

  return {
    /** The latest request that the server turned down, until it accepts one of the same type. */
    refused,
    dismiss: () => setRefused(undefined),
    unsent: Object.values(unsent),
    post(request: WithoutId<Lasting>) {
      amendPlace(code, (place) => ({
        unsent: withEntry(place.unsent, slotOf(request), { ...request, id: 0 }),
      }));
    },
  };
}

export type Outbox = ReturnType<typeof useOutbox>;
