import { countBefore } from "../../../engine/trace/analysis/series.ts";
import { type Placed, textWidth } from "../layout/place.ts";
import type { View } from "./view.ts";

export const MARK_HEIGHT = 19;

interface Props {
  readonly view: View;
  readonly mark: Placed;
  readonly y: number;
}

export function MarkShape({ view: { scene, cursor, focus }, mark, y }: Props) {
  const { seq, x, width, look, seqs } = mark;
  const top = y - MARK_HEIGHT / 2;
  if (seq >= cursor)
    return <rect className="coming" data-seq={seq} x={x} y={top} width={width} height={MARK_HEIGHT} rx={4} />;

  const atFault = scene.faults.get(seq)?.some((finding) => finding.seq < cursor);
  const erased = (scene.erased.get(seq) ?? cursor) < cursor;
  const tries = countBefore(seqs, cursor, (each) => each);
  const full = `${mark.label}${tries > 1 ? ` ×${tries}` : ""}${atFault ? " ✕" : ""}`;
  const short = atFault ? "✕" : look === "futile" ? "∅" : (mark.label.split(" ")[0] ?? "");
  const label = mark.labelled
    ? full
    : [short, short.slice(0, 1)].find((text) => textWidth(text) + 3 <= width);
  const classes = [
    "mark",
    look,
    atFault && "at-fault",
    erased && "erased",
    seq === focus && "focused",
    mark.approximate && "approximate",
  ];
  return (
    <g className={classes.filter(Boolean).join(" ")} data-seq={seq}>
      <rect x={x} y={top} width={width} height={MARK_HEIGHT} rx={Math.min(4, width / 2)} />
      {label && (
        <text x={x + width / 2} y={y}>
          {label}
        </text>
      )}
    </g>
  );
}
