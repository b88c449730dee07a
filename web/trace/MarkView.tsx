import { memo } from "react";
import { PATHS } from "../styles/Icon.tsx";
import type { Drawing } from "./layout/frame.ts";
import type { Placed } from "./layout/scene.ts";
import { ICON } from "./layout/spacing.ts";

interface Props {
  readonly mark: Placed;
  readonly when: "past" | "current" | "future";
  readonly erased: boolean;
}

export const MarkView = memo(({ mark, when, erased }: Props) => {
  const { x, y, width, height, text, icon, tone, aside, inside } = mark;
  const left = -width / 2;
  return (
    <g
      className={`${aside ? "aside" : "mark"} tone-${tone} ${when}`}
      transform={`translate(${x} ${y})`}
      data-seq={mark.seq}
    >
      {!aside && (
        <rect
          x={left}
          y={-height / 2}
          width={width}
          height={height}
          rx={inside ? 1 : Math.min(5, width / 3)}
        />
      )}
      {icon && (
        <path
          className="icon"
          d={PATHS[icon]}
          transform={`translate(${left + 3} ${-ICON / 2}) scale(${ICON / 16})`}
        />
      )}
      {text && <text x={icon ? ICON / 2 + 0.5 : 0}>{text}</text>}
      {erased && <path className="erased" d={`M${left - 2},${height / 4}L${2 - left},${-height / 4}`} />}
    </g>
  );
});

export const DrawingView = memo(({ drawing }: { readonly drawing: Drawing }) => (
  <>
    {drawing.shapes.map(({ style, path }) => (
      <path key={style} className={style} d={path} />
    ))}
    {drawing.captions.map(({ style, x, y, text }, index) => (
      // biome-ignore lint/suspicious/noArrayIndexKey: a caption has no identity but its place
      <text key={index} className={style} x={x} y={y}>
        {text}
      </text>
    ))}
  </>
));
