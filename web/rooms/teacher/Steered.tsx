import { useEffect, useEffectEvent, useRef } from "react";
import type { Trace } from "../../../engine/trace/trace.ts";
import { MAX_ROOM_MOVES } from "../../../server/wire/room-limits.ts";
import type { Topic } from "../../../server/wire/room-responses.ts";
import { encodeSteps } from "../../share/steps.ts";
import { Steering } from "../activity/lazy.ts";
import type { Controls } from "./controls.ts";

interface Props {
  readonly topic: Topic;
  readonly controls: Controls;
  readonly steps: string | undefined;
  /** The schedule that the room has, encoded. */
  readonly shared: string | undefined;
  readonly onSteps: (steps: string | undefined) => void;
}

/** Step, for the whole room. Moves made here go to the room, and moves made in another window show here. */
export function Steered({ topic, controls, steps, shared, onSteps }: Props) {
  const { unsent, send } = controls.sharing;
  const own = useRef<string>(undefined);

  const adopt = useEffectEvent((steps: string) => own.current && own.current !== steps && onSteps(steps));
  useEffect(() => void (shared && !unsent && adopt(shared)), [shared, unsent]);

  function share(trace: Trace) {
    const schedule = (trace.schedule ?? []).slice(0, MAX_ROOM_MOVES);
    own.current = encodeSteps(schedule);
    if (unsent || own.current !== shared) send({ type: "steer", ...topic, schedule });
  }

  return (
    <Steering topic={topic} steps={steps} onSteps={onSteps} onTrace={share} onCursor={controls.moveCursor} />
  );
}
