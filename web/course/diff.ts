import { diffArrays } from "diff";

export interface DiffLine {
  readonly change: "kept" | "removed" | "added";
  /** Its index from 0: in the old text if it was removed, and in the new text otherwise. */
  readonly line: number;
}

const CONTEXT = 2;

/** Groups the changed lines, with their neighbours, and drops the rest. */
export function hunksOf(lines: readonly DiffLine[]): DiffLine[][] {
  const hunks: DiffLine[][] = [[]];
  for (const [index, line] of lines.entries()) {
    const near = lines.slice(Math.max(0, index - CONTEXT), index + CONTEXT + 1);
    if (near.some(({ change }) => change !== "kept")) hunks.at(-1)?.push(line);
    else hunks.push([]);
  }
  return hunks.filter((hunk) => hunk.length > 0);
}

/** Compares two texts line by line. A line whose indentation alone changed counts as kept. */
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
