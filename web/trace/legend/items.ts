import type { Scene } from "../layout/scene.ts";

const TONES = ["read", "write", "lock", "denied", "fault", "bad"] as const;
/** Styles of the backdrop that have no caption of their own. */
const SHAPES = ["stale", "holding", "mistaken", "lease", "shortfall"] as const;

export type LegendItem = (typeof TONES)[number] | "call" | "erased" | (typeof SHAPES)[number];

/** The items of a chart's key. Only the colours and shapes that this chart uses are listed. */
export function legendItemsOf({ marks, backdrop, detail, frame }: Scene): LegendItem[] {
  const drawn = [...marks.values()].filter(({ aside }) => !aside);
  const tones = new Set(drawn.map(({ tone }) => tone));
  const styles = new Set(backdrop.shapes.map(({ style }) => style));
  if (!frame.analysis.ledger?.balances.some(({ actual, due }) => actual !== due)) styles.delete("shortfall");
  const erased = detail !== "crowd" && frame.analysis.findings.some(({ kind }) => kind === "lost-update");
  const calls = drawn.some(
    ({ seq, tone }) => tone === "plain" && frame.analysis.trace.events[seq]?.kind === "call",
  );
  return [
    ...TONES.filter((tone) => tones.has(tone)),
    ...(calls ? (["call"] as const) : []),
    ...(erased ? (["erased"] as const) : []),
    ...SHAPES.filter((style) => styles.has(style)),
  ];
}
