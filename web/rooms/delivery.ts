import { useEffect, useEffectEvent, useState } from "react";
import { useStore } from "../storage/store.ts";
import { type Answer, isTemporary, type RoomConnection } from "./room-connection.ts";

const RETRY_MS = 2000;
/** A cursor can move at every frame, which is more often than a hall needs to hear of it. */
const GAP_MS = 60;

/**
 * Calls `send` for as long as there is a `pending` request, one call at a time, and waits out any outage.
 * It is for `send` to clear the request once its answer is not a temporary one.
 */
export function useDelivery<Request>(
  connection: RoomConnection,
  pending: Request | undefined,
  send: (request: Request) => Promise<Answer>,
): void {
  const { online } = useStore(connection.view);
  const [sending, setSending] = useState(false);
  const deliver = useEffectEvent(async () => {
    if (pending === undefined) return;
    setSending(true);
    const answer = await send(pending);
    setTimeout(() => setSending(false), isTemporary(answer) ? RETRY_MS : GAP_MS);
  });
  const due = online && !sending && pending !== undefined;
  useEffect(() => void (due && deliver()), [due]);
}
