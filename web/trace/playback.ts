import { useEffect, useEffectEvent, useState } from "react";
import { countBefore } from "../../engine/trace/analysis/series.ts";

/** At 1×: marks each second, raised for a long run so that it still plays in `LONGEST_SECONDS`. */
const PACE = 4;
const LONGEST_SECONDS = 10;

interface Options {
  readonly stops: readonly number[];
  /** More events are on their way, so playback waits at the end instead of stopping. */
  readonly growing: boolean;
  readonly autoplay: boolean;
  readonly cursor: number | undefined;
  readonly onCursor: ((cursor: number) => void) | undefined;
}

export type Playback = ReturnType<typeof usePlayback>;

export function usePlayback({ stops, growing, autoplay, cursor: given, onCursor }: Options) {
  const end = stops.at(-1) ?? 0;
  const [playing, setPlaying] = useState(
    () => autoplay && !matchMedia("(prefers-reduced-motion: reduce)").matches,
  );
  /** Undefined follows the end of the trace. */
  const [own, setOwn] = useState(playing ? 0 : undefined);
  const [speed, setSpeed] = useState(1);
  const wanted = Math.min(given ?? own ?? end, end);
  // The first mark is drawn at once: a click should not be answered by an empty chart.
  const cursor = playing && wanted === 0 ? (stops[1] ?? 0) : wanted;
  const index = countBefore(stops, cursor, (stop) => stop);

  const move = (to: number) => {
    setOwn(to >= end && !growing ? undefined : to);
    onCursor?.(to);
  };
  const advance = useEffectEvent((steps: number) => {
    const to = stops[Math.min(index + steps, stops.length - 1)] ?? end;
    if (to !== cursor) move(to);
    if (to === end && !growing) setPlaying(false);
  });
  const pace = useEffectEvent(() => speed * Math.max(PACE, stops.length / LONGEST_SECONDS));

  useEffect(() => {
    if (!playing) return;
    let [last, owed] = [performance.now(), 0];
    let frame = requestAnimationFrame(function tick(now) {
      owed += (pace() * Math.min(Math.max(now - last, 0), 250)) / 1000;
      last = now;
      if (owed >= 1) advance(Math.floor(owed));
      owed %= 1;
      frame = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(frame);
  }, [playing]);

  // Where motion is unwanted, a run that would have played is shown at its end, also to a cursor's owner.
  const skipToEnd = useEffectEvent(() => autoplay && !playing && given !== undefined && move(end));
  useEffect(() => void skipToEnd(), []);

  const seek = (to: number) => {
    setPlaying(false);
    move(to);
  };
  const seekStop = (stop: number) => seek(stops[Math.max(0, Math.min(stop, stops.length - 1))] ?? 0);
  return {
    ...{ cursor, playing, speed, setSpeed, seekStop, index, last: stops.length - 1 },
    back: () => seekStop(index - 1),
    forward: () => seekStop(stops[index] === cursor ? index + 1 : index),
    /** Rests just after the event. */
    show: (seq: number) => seekStop(countBefore(stops, seq + 1, (stop) => stop)),
    toggle() {
      if (!playing && cursor >= end) move(0);
      setPlaying(!playing);
    },
  };
}
