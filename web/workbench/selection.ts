export const MODES = ["race", "step", "explore"] as const;

export type Mode = (typeof MODES)[number];

/** What the workbench shows. It is plain JSON, and all of it fits in the page's address. */
export interface Selection {
  readonly lesson: string;
  readonly variant: string;
  readonly mode: Mode;
  /** Unless set: the scenario's own count in Race, and the lesson's `stepThreads` otherwise. */
  readonly threads?: number | undefined;
  /** Only those that differ from the scenario's defaults. */
  readonly params: Readonly<Record<string, number>>;
  /** Step's moves, encoded for a link. */
  readonly steps?: string | undefined;
  /** A fault budget such as "crash=1,pause=1". Unless set, the lesson's own. */
  readonly faults?: string | undefined;
}

/** `replace` leaves no entry in the browser's history. */
export type ChangeSelection = (patch: Partial<Selection>, options?: { readonly replace?: boolean }) => void;

export function selectionQuery({ lesson, variant, mode, threads, params, faults, steps }: Selection) {
  const fields = Object.entries({ lesson, variant, mode, threads, ...params, faults, steps });
  return new URLSearchParams(
    fields.flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]])),
  );
}

/** The address of a selection on its lesson's page. */
export function selectionHref(selection: Selection): string {
  const query = selectionQuery(selection);
  query.delete("lesson");
  return `/lessons/${selection.lesson}?${query}`;
}
