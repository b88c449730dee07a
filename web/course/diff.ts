import { diffArrays } from "diff";

export interface DiffLine {
  readonly change: "kept" | "removed" | "added";
  /** From 0: in the text before for a removed line, and in the text after otherwise. */
  readonly line: number;
}

const CONTEXT = 2;

/** The lines near a change, in runs. */
export function hunksOf(lines: readonly DiffLine[]): DiffLine[][] {
  const hunks: DiffLine[][] = [[]];
  for (const [index, line] of lines.entries()) {
    const near = lines.slice(Math.max(0, index - CONTEXT), index + CONTEXT + 1);
    if (near.some(({ change }) => change !== "kept")) hunks.at(-1)?.push(line);
    else hunks.push([]);
  }
  return hunks.filter((hunk) => hunk.length > 0);
}

/** Line by line. A line that only moved in or out of a block counts as kept. */
export function diffCode(before: string, after: string): DiffLine[] {
  const linesOf = (text: string) =>
    text
      .trimEnd()
      .split("\n")
      .map((line) => line.trim());
  const next = { before: 0, after: 0 };
  return diffArrays(linesOf(before), linesOf(after)).flatMap(({ added, removed, value }) =>
    value.map((): DiffLine => {
      if (removed) return { change: "removed", line: next.before++ };
      if (!added) next.before++;
      return { change: added ? "added" : "kept", line: next.after++ };
    }),
  );
}
