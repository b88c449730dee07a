import { useEffect, useState } from "react";
import type { LearnerRequest, WithoutId } from "../../../server/wire/room-requests.ts";
import { useStore } from "../../storage/store.ts";
import { amendPlace, keyring, withEntry } from "../keyring.ts";
import type { Answer, RoomConnection } from "../room-connection.ts";

const RETRY_MS = 2000;

type Lasting = Extract<LearnerRequest, { type: "vote" | "draft" | "stuck" | "solve" }>;

/** A later request replaces an earlier one of its kind, except that no solution replaces a shorter one. */
const slotOf = (request: WithoutId<Lasting>) =>
  [request.type, request.activity, request.type === "solve" ? request.schedule.length : ""].join(":");

/**
 * Requests that must not be lost. Each is stored until the server has answered it, so it outlasts a dead
 * connection and a reload. The server treats a repeat as the same request.
 */
export function useOutbox(code: string, connection: RoomConnection) {
  const { online } = useStore(connection.view);
  const unsent = useStore(keyring).places[code]?.unsent ?? {};
  const [answer, setAnswer] = useState<Answer>();
  const [first] = Object.entries(unsent);
  const pending = first && JSON.stringify(first);

  useEffect(() => {
    if (!online || !pending) return;
    const [slot, request] = JSON.parse(pending);
    let current = true;
    async function deliver() {
      if (!current) return;
      const answer = await connection.ask(request);
      if (!current || answer === "offline") return;
      setAnswer(answer);
      if (answer === "unavailable") setTimeout(deliver, RETRY_MS);
      else amendPlace(code, (place) => ({ unsent: withEntry(place.unsent, slot, undefined) }));
    }
    void deliver();
    return () => {
      current = false;
    };
  }, [code, connection, online, pending]);

  return {
    /** To the latest request. */
    answer,
    unsent: Object.values(unsent),
    post(request: WithoutId<Lasting>) {
      amendPlace(code, (place) => ({
        unsent: withEntry(place.unsent, slotOf(request), { ...request, id: 0 }),
      }));
    },
  };
}

export type Outbox = ReturnType<typeof useOutbox>;
