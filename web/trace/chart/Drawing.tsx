import { useId } from "react";
import { clip } from "../../../engine/trace/analysis/spelling.ts";
import { BALANCE_HEIGHT, RULER_HEIGHT, STRIP_HEIGHT } from "../layout/frame.ts";
import { RULER } from "../layout/marks.ts";
import { within } from "../layout/scene.ts";
import { BalancePlot } from "./BalancePlot.tsx";
import { Lane, LaneName } from "./Lane.tsx";
import { Links } from "./Links.tsx";
import { MarkShape } from "./MarkShape.tsx";
import { StripRow } from "./Strips.tsx";
import { lanesInView, type View } from "./view.ts";
import "./chart.css";

interface Props extends Omit<View, "edge" | "right"> {
  /** In chart units, gutter included. */
  readonly width: number;
  /** Pixels for each chart unit. */
  readonly zoom: number;
}

/** Draws only the part of a scene that is in view, so its cost does not grow with the trace. */
export function Drawing({ width, zoom, ...given }: Props) {
  const id = useId();
  const { scene, frame, cursor, left, words, t } = given;
  const { trace, ledger, clock } = scene.analysis;
  const right = left + width - frame.gutter;
  const latest = scene.marks.findLast(({ seq }) => seq < cursor);
  const edge = cursor >= trace.events.length ? scene.width - 6 : latest ? latest.x + latest.width + 4 : 0;
  const view = { ...given, edge, right };
  const lanes = lanesInView(view);
  const ruler = within(scene.lanes.get(RULER) ?? [], ({ x }) => x, left, right);
  const stripY = (index: number) => frame.stripsTop + (index + 0.5) * STRIP_HEIGHT;
  const nameLength = Math.floor((frame.gutter - 8) / 6.7);
  const shift = `translate(${frame.gutter - left})`;

  return (
    <svg
      className="chart"
      role="img"
      aria-label={t("chart")}
      width={width * zoom}
      height={frame.height * zoom}
      viewBox={`0 0 ${width} ${frame.height}`}
    >
      <clipPath id={`${id}plot`}>
        <rect x={frame.gutter} width={Math.max(0, width - frame.gutter)} height={frame.height} />
      </clipPath>
      <clipPath id={`${id}lanes`}>
        <rect x={-1e7} y={frame.lanesTop} width={2e7} height={frame.lanesHeight + 3} />
      </clipPath>
      <rect
        className="ground"
        y={frame.stripsTop - 1}
        width={width}
        height={frame.height - frame.stripsTop + 1}
      />
      <g clipPath={`url(#${id}plot)`}>
        <g transform={shift}>
          {ruler.map(
            ({ seq, x, look }) =>
              seq < cursor && (
                <path
                  key={seq}
                  className={`moment ${look}`}
                  d={`M${x} ${RULER_HEIGHT - 4}V${frame.height}`}
                />
              ),
          )}
          {latest && cursor < trace.events.length && (
            <path className="cursor" d={`M${latest.x} ${RULER_HEIGHT}V${frame.height}`} />
          )}
          {ruler.map((mark) => (
            <MarkShape key={mark.seq} view={view} mark={mark} y={RULER_HEIGHT / 2 + 1} />
          ))}
          <g clipPath={`url(#${id}lanes)`}>
            {lanes.map((thread) => (
              <Lane key={thread} view={view} thread={thread} />
            ))}
            <Links view={view} />
          </g>
          {scene.strips.map((strip, index) => (
            <StripRow key={`${strip.node} ${strip.key}`} view={view} strip={strip} y={stripY(index)} />
          ))}
          {ledger && <BalancePlot view={view} ledger={ledger} />}
        </g>
      </g>
      {ruler.length === 0 && (
        <text className="axis" x={frame.gutter + 10} y={RULER_HEIGHT / 2 + 1}>
          {scene.axis === "time" ? t("timeSpan", { ms: clock.at(-1) ?? 0 }) : t("orderSpan")}
        </text>
      )}
      <g clipPath={`url(#${id}lanes)`}>
        {lanes.map((thread) => (
          <LaneName key={thread} view={view} thread={thread} />
        ))}
      </g>
      {scene.strips.map(({ key, node }, index) => (
        <text key={`${node} ${key}`} className="strip-name" x={frame.gutter - 6} y={stripY(index)}>
          {node > 0 ? `${clip(words.text(key), nameLength - 2)}@${node}` : clip(words.text(key), nameLength)}
        </text>
      ))}
      {ledger && (
        <text className="strip-name" x={frame.gutter - 6} y={frame.balanceTop + BALANCE_HEIGHT / 2}>
          {clip(ledger.key, nameLength + 1)}
        </text>
      )}
    </svg>
  );
}
