export const PATHS = {
  play: "M5 3.2v9.6L12.8 8z",
  pause: "M5.5 3.5v9m5-9v9",
  first: "M3.5 3.5v9M12 4 7 8l5 4",
  last: "M12.5 3.5v9M4 4l5 4-5 4",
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
  undo: "M5.5 3 2.5 6l3 3M2.5 6h7a3.7 3.7 0 0 1 0 7.4H6",
  redo: "m10.5 3 3 3-3 3m3-3h-7a3.7 3.7 0 0 0 0 7.4H10",
  clock: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zm0 3v3.2l2.2 1.3",
  link: "m6.3 9.7 3.4-3.4M7.3 4.2l1-1a3.2 3.2 0 0 1 4.5 4.5l-1 1M8.7 11.8l-1 1a3.2 3.2 0 0 1-4.5-4.5l1-1",
  server: "M2.5 2.5h11V7h-11zm0 6.5h11v4.5h-11zM5 4.75h.01M5 11.25h.01",
  previous: "M10.5 3.5 5.5 8l5 4.5",
  following: "m5.5 3.5 5 4.5-5 4.5",
  download: "M8 2.5v8m-3.5-3L8 11l3.5-3.5M3 13.5h10",
  lock: "M3 7.5h10V14H3zm2 0V5a3 3 0 0 1 6 0v2.5",
  unlock: "M1.5 7.5h10V14h-10zm7.5 0V4.5a3 3 0 0 1 6 0v1",
  mail: "M2 3.5h12v9H2zm0 1L8 9l6-4.5",
} as const;

export type IconName = keyof typeof PATHS;

/** Decoration only: the text beside it, or its button's label, carries the meaning. */
export function Icon({ name }: { readonly name: IconName }) {
  return (
    <svg className="glyph" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} fill={name === "play" || name === "stop" ? "currentColor" : undefined} />
    </svg>
  );
}
