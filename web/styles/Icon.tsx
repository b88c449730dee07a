const PATHS = {
  play: "M5 3.2v9.6L12.8 8z",
  stop: "M4 4h8v8H4z",
  check: "m3 8.5 3.2 3.2L13 4.8",
  cross: "m4 4 8 8m0-8-8 8",
  next: "M3 8h10M9 4l4 4-4 4",
  back: "M13 8H3m4-4L3 8l4 4",
  edit: "m3 13 .7-3L11 2.7 13.3 5 6 12.3z",
  bolt: "M9 1.8 3.5 9H8l-1 5.2L12.5 7H8z",
  bars: "M3.5 13V9M8 13V3m4.5 10V6.5",
  columns: "M2 3h12v10H2zm4 0v10m4-10v10",
  sliders: "M2 5h12M2 11h12M6 3v4m4 2v4",
  theme: "M13.5 9.5A5.8 5.8 0 0 1 6.5 2.5a5.8 5.8 0 1 0 7 7z",
} as const;

/** Decoration only: the text beside it, or its button's label, carries the meaning. */
export function Icon({ name }: { readonly name: keyof typeof PATHS }) {
  return (
    <svg className="glyph" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} fill={name === "play" || name === "stop" ? "currentColor" : undefined} />
    </svg>
  );
}
