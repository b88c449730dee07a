import { nanoid } from "nanoid";
import pLimit from "p-limit";
import { useState } from "react";
import { useStore } from "../../storage/store.ts";
import type { Answer, RoomConnection } from "../room-connection.ts";
import type { Classroom, Order } from "./plan.ts";

/** This window's name. The desk and the presenter view each follow the cursor when the other moves it. */
const WINDOW = nanoid(8);
const CURSOR_GAP_MS = 60;

const isRace = (type: Order["type"] | undefined) => type === "race" || type === "reveal";

/** Sends one order at a time and, of those that pile up meanwhile, only the latest. */
function latestOnly(connection: RoomConnection): (order: Order) => void {
  const queue = pLimit(1);
  return (order) => {
    queue.clearQueue();
    void queue(() =>
      Promise.all([connection.ask(order), new Promise((resolve) => setTimeout(resolve, CURSOR_GAP_MS))]),
    );
  };
}

/** What a teacher's window can do to the room. */
export function useControls(connection: RoomConnection) {
  const view = useStore(connection.view);
  const [sending, setSending] = useState<Order["type"]>();
  const [answer, setAnswer] = useState<Answer>();
  const [ownRace, setOwnRace] = useState<string>();
  const [moved, setMoved] = useState<{ exhibit: string; at: number; over: unknown }>();
  const [steer] = useState(() => latestOnly(connection));
  const [point] = useState(() => latestOnly(connection));
  const racing = isRace(sending);
  const { cursor, exhibit } = view;
  const mineIsNewer = moved?.exhibit === exhibit?.id && (cursor === moved?.over || cursor?.by === WINDOW);

  return {
    view,
    answer,
    ready: view.online && !sending,
    racing,
    /** Only the window that started a race plays it back, or two would fight over the cursor. */
    playing: racing || ownRace === exhibit?.id,
    at: (mineIsNewer ? moved?.at : cursor?.at) ?? 0,
    steer,
    refusal: () => connection.view.get().refused,
    async order(order: Order): Promise<Answer> {
      setSending(order.type);
      const answer = await connection.ask(order);
      setAnswer(answer === "offline" ? undefined : answer);
      if (isRace(order.type)) setOwnRace(connection.view.get().exhibit?.id);
      setSending(undefined);
      return answer;
    },
    moveCursor(at: number) {
      if (!exhibit) return;
      setMoved({ exhibit: exhibit.id, at, over: cursor });
      point({ type: "cursor", exhibit: exhibit.id, at, by: WINDOW });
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
