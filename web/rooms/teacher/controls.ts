import { nanoid } from "nanoid";
import pLimit from "p-limit";
import { useState } from "react";
import { useStore } from "../../storage/store.ts";
import type { Answer, RoomLink } from "../link.ts";
import type { Order } from "./plan.ts";

/** This window's name. The desk and the presenter view each follow the cursor when the other moves it. */
const WINDOW = nanoid(8);
const CURSOR_GAP_MS = 60;

/** Sends one order at a time and, of those that pile up meanwhile, only the latest. */
function latestOnly(send: (order: Order) => Promise<unknown>): (order: Order) => void {
  const queue = pLimit(1);
  return (order) => {
    queue.clearQueue();
    void queue(() =>
      Promise.all([send(order), new Promise((resolve) => setTimeout(resolve, CURSOR_GAP_MS))]),
    );
  };
}

/** What a teacher's window can do to the room. */
export function useControls(link: RoomLink) {
  const view = useStore(link.view);
  const [busy, setBusy] = useState(false);
  const [answer, setAnswer] = useState<Answer>();
  const [playing, setPlaying] = useState(false);
  const [moved, setMoved] = useState<{ exhibit: string; at: number; over: unknown }>();
  const [stream] = useState(() => latestOnly((order) => link.ask(order)));
  const { cursor, exhibit } = view;
  const mineIsNewer = moved?.exhibit === exhibit?.id && (cursor === moved?.over || cursor?.by === WINDOW);

  return {
    view,
    answer,
    ready: view.online && !busy,
    /** Only the window that started a race plays it back, or two would fight over the cursor. */
    playing,
    at: (mineIsNewer ? moved?.at : cursor?.at) ?? 0,
    stream,
    refusal: () => link.view.get().refused,
    async order(order: Order): Promise<Answer> {
      setBusy(true);
      setPlaying(order.type === "race" || order.type === "reveal");
      const answer = await link.ask(order);
      setAnswer(answer === "offline" ? undefined : answer);
      setBusy(false);
      return answer;
    },
    moveCursor(at: number) {
      if (!exhibit) return;
      setMoved({ exhibit: exhibit.id, at, over: cursor });
      stream({ type: "cursor", exhibit: exhibit.id, at, by: WINDOW });
    },
  };
}

export type Controls = ReturnType<typeof useControls>;
