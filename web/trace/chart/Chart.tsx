import { type MouseEvent, useEffectEvent, useLayoutEffect, useMemo, useRef, useState } from "react";
import type { Analysis } from "../../../engine/trace/analysis/analyse.ts";
import { frameOf, gutterFor } from "../layout/frame.ts";
import type { Mark } from "../layout/marks.ts";
import type { Axis } from "../layout/place.ts";
import { sceneOf } from "../layout/scene.ts";
import { Drawing } from "./Drawing.tsx";
import type { View } from "./view.ts";

interface Props extends Pick<View, "words" | "t" | "cursor" | "focus"> {
  readonly analysis: Analysis;
  readonly marks: readonly Mark[];
  readonly axis: Axis;
  readonly onPick: (seq: number) => void;
}

const MOST_LANES = 12;

/** A window on the drawing that scrolls both ways, and follows the focus. */
export function Chart({ analysis, marks, axis, onPick, ...rest }: Props) {
  const box = useRef<HTMLElement>(null);
  const [{ width, zoom }, setSize] = useState({ width: 0, zoom: 1 });
  const [scroll, setScroll] = useState({ left: 0, top: 0 });
  const scene = useMemo(
    () => sceneOf(analysis, marks, axis, width - gutterFor(width)),
    [analysis, marks, axis, width],
  );
  const frame = useMemo(() => frameOf(scene, width, MOST_LANES), [scene, width]);
  const most = {
    left: Math.max(0, scene.width + frame.gutter - width),
    top: frame.allLanesHeight - frame.lanesHeight,
  };

  useLayoutEffect(() => {
    const element = box.current as HTMLElement;
    const measure = () => {
      const zoom = Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
      setSize({ width: Math.floor(element.clientWidth / zoom), zoom });
    };
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  const readScroll = () => {
    const next = { left: (box.current?.scrollLeft ?? 0) / zoom, top: (box.current?.scrollTop ?? 0) / zoom };
    setScroll((known) => (known.left === next.left && known.top === next.top ? known : next));
  };
  const reveal = useEffectEvent((seq: number | undefined, _layout: unknown) => {
    const mark = seq === undefined ? scene.marks[0] : scene.markOf(seq);
    if (!mark || !box.current || (most.left === 0 && most.top === 0)) return;
    const room = width - frame.gutter;
    const y = mark.lane * frame.lane;
    const { left, top } = scroll;
    if (mark.x < left || mark.x + mark.width + 40 > left + room)
      box.current.scrollLeft = (mark.x + mark.width - 0.75 * room) * zoom;
    if (mark.lane >= 0 && (y < top || y + frame.lane > top + frame.lanesHeight)) {
      box.current.scrollTop = Math.max(0, mark.lane - MOST_LANES / 2) * frame.lane * zoom;
    }
    readScroll();
  });
  useLayoutEffect(() => reveal(rest.focus, `${axis} ${width}`), [rest.focus, axis, width]);

  function onClick({ target }: MouseEvent) {
    const seq = (target as Element).closest<SVGElement>("[data-seq]")?.dataset.seq;
    if (seq) onPick(Number(seq));
  }

  const height = frame.height * zoom;
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the arrow keys and the event table pick events
    <section
      className="chart-window"
      ref={box}
      aria-label={rest.t("timeline")}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      onScroll={readScroll}
      onClick={onClick}
      style={{ height: most.top > 0 ? height + 14 : undefined }}
    >
      <div style={{ width: (width + most.left) * zoom, height: height + most.top * zoom }}>
        {width > 0 && (
          <Drawing
            {...rest}
            {...{ scene, frame, width, zoom }}
            left={Math.min(scroll.left, most.left)}
            top={Math.min(scroll.top, most.top)}
          />
        )}
      </div>
    </section>
  );
}
