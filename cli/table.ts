import stringWidth from "string-width";

/** Aligned columns under a ruled header. Cells may be coloured, and may hold wide characters. */
export function table(rows: readonly (readonly string[])[]): string {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries())
      widths[column] = Math.max(widths[column] ?? 0, stringWidth(cell));
  }
  const rule = widths.map((width) => "─".repeat(width));
  const line = (row: readonly string[]) =>
    row
      .map((cell, column) => cell + " ".repeat((widths[column] ?? 0) - stringWidth(cell)))
      .join("  ")
      .trimEnd();
  return rows.toSpliced(1, 0, rule).map(line).join("\n");
}
