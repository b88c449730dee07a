import { nanoid } from "nanoid";
import { useState } from "react";
import { useStore } from "../../storage/store.ts";
import { useDelivery } from "../delivery.ts";
import { type Answer, isTemporary, type RoomConnection } from "../room-connection.ts";
import type { Classroom, Order } from "./plan.ts";

/** This window's name. The desk and the presenter view each follow the cursor when the other moves it. */
const WINDOW = nanoid(8);

const isRace = (type: Order["type"] | undefined) => type === "race" || type === "reveal";

/** Of the orders that it is given, the latest reaches the room, after an outage if need be. */
function useLatestOrder(connection: RoomConnection, onAnswer: (answer: Answer) => void) {
  const [unsent, send] = useState<Order>();
  useDelivery(connection, unsent, async (order) => {
    const answer = await connection.ask(order);
    if (answer !== "offline") onAnswer(answer);
    if (!isTemporary(answer)) send((latest) => (latest === order ? undefined : latest));
    return answer;
  });
  return { unsent, send };
}

/** What a teacher's window can do to the room. */
export function useControls(connection: RoomConnection) {
  const view = useStore(connection.view);
  const [sending, setSending] = useState<Order["type"]>();
  const [answer, setAnswer] = useState<Answer>();
  const [ownRace, setOwnRace] = useState<string>();
  const [moved, setMoved] = useState<{ exhibit: string; at: number; over: unknown }>();
  const sharing = useLatestOrder(connection, setAnswer);
  const pointing = useLatestOrder(connection, setAnswer);
  const racing = isRace(sending);
  const { cursor, exhibit } = view;
  const mineIsNewer = moved?.exhibit === exhibit?.id && (cursor === moved?.over || cursor?.by === WINDOW);

  return {
    view,
    connection,
    /** Why the page is offline, or else how the latest order went. */
    answer: view.online ? answer : (view.delayed ?? "offline"),
    ready: view.online && !sending,
    racing,
    /** Only the window that started a race plays it back, or two would fight over the cursor. */
    playing: racing || ownRace === exhibit?.id,
    at: (mineIsNewer ? moved?.at : cursor?.at) ?? 0,
    /** For what this window shows before the room has it: a steered schedule, or a search's faults. */
    sharing,
    async order(order: Order): Promise<Answer> {
      setSending(order.type);
      const answer = await connection.ask(order);
      setAnswer(answer === "offline" ? "unanswered" : answer);
      if (isRace(order.type)) setOwnRace(connection.view.get().exhibit?.id);
      setSending(undefined);
      return answer;
    },
    moveCursor(at: number) {
      if (!exhibit) return;
      setMoved({ exhibit: exhibit.id, at, over: cursor });
      pointing.send({ type: "cursor", exhibit: exhibit.id, at, by: WINDOW });
    },
  };
}

export type Controls = ReturnType<typeof useControls>;

export interface TeacherProps {
  readonly code: string;
  readonly room: Classroom;
  readonly controls: Controls;
  readonly presenting?: boolean;
}
