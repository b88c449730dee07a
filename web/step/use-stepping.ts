import pLimit from "p-limit";
import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import type { Trace } from "../../engine/trace/trace.ts";
import { encodeSteps } from "../share/steps.ts";
import type { ProgramSource } from "../worker/source.ts";
import { type Change, open, type Stepping } from "./stepping.ts";

export interface SteppingProps {
  readonly source: ProgramSource;
  /** The schedule so far, encoded for a link. The owner keeps it, in the address or anywhere else. */
  readonly steps?: string | undefined;
  readonly onSteps: (steps: string | undefined) => void;
  /** Called with every position shown, however it was reached. */
  readonly onTrace?: ((trace: Trace) => void) | undefined;
}

/** Applies changes one at a time, each to the result of the last, so that fast typing loses no step. */
export function useStepping(props: SteppingProps) {
  const [state, setState] = useState<Stepping>();
  const [error, setError] = useState<unknown>();
  const [inTurn] = useState(() => pLimit(1));
  const latest = useRef<Stepping>(undefined);
  /** The steps that the owner holds, then those it has been told since. Their echo, however late, is no new link. */
  const shared = useRef<(string | undefined)[]>([]);
  /** The position loaded from the owner's steps. It is not reported back through `onSteps`. */
  const loaded = useRef<Stepping["head"]>(undefined);

  const enqueue = (next: () => Promise<Stepping | undefined>) =>
    inTurn(async () => {
      latest.current = await next();
      setState(latest.current);
      setError(undefined);
      return latest.current;
    }).catch((error: unknown) => void setError(error));

  const load = () => {
    const given = props.steps;
    shared.current = [given];
    return enqueue(async () => {
      const opened = await open(props.source, given);
      loaded.current = opened.head;
      return opened;
    });
  };

  const onGivenSteps = useEffectEvent((steps: string | undefined) => {
    const echoed = shared.current.lastIndexOf(steps);
    if (echoed < 0) load();
    else shared.current.splice(0, echoed);
  });
  useEffect(() => onGivenSteps(props.steps), [props.steps]);

  const onHead = useEffectEvent((head: Stepping["head"]) => {
    props.onTrace?.(head.trace);
    if (head === loaded.current) return;
    const steps = head.schedule.length > 0 ? encodeSteps(head.schedule, head.trace) : undefined;
    shared.current.push(steps);
    props.onSteps(steps);
  });
  const head = state?.head;
  // The address changes before the move is painted, so a reload never loses a move that was seen.
  useLayoutEffect(() => head && onHead(head), [head]);

  const change = (next: Change) => enqueue(async () => latest.current && next(latest.current, props.source));
  return { state, error, change, reload: load };
}
