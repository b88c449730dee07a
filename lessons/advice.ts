/** "Which one should I use?", answered from the matrix. */
import type { Fault } from "../engine/schedule/faults.ts";
import { COLUMNS, type Column, type Row, type Strategy } from "./matrix.ts";

export interface Needs {
  /** The faults to survive, one at a time. */
  readonly faults: readonly Fault[];
  /** Whether the work happens outside Redis, where a script or a transaction cannot reach. */
  readonly outsideRedis?: boolean;
  /** A measured cost, such as commands per deduction. Unmeasured strategies come last. */
  readonly cost?: (strategy: Strategy) => number | undefined;
}

export interface Advice {
  /** Those that hold with no fault and under each needed one, cheapest first. */
  readonly suitable: readonly Strategy[];
  /** The rest, with the columns in which each is broken or unproven: none, if it cannot reach the work. */
  readonly unsuitable: readonly { readonly strategy: Strategy; readonly failing: readonly Column[] }[];
}

export function advise(rows: readonly Row[], needs: Needs): Advice {
  const needed = COLUMNS.filter((column) => column === "none" || needs.faults.includes(column));
  // A cell that was not searched proves nothing.
  const failing = ({ cells }: Row) => needed.filter((column) => cells[column]?.verdict !== "holds");
  const fits = (row: Row) => failing(row).length === 0 && (row.usesLock || !needs.outsideRedis);
  const cost = (strategy: Strategy) => needs.cost?.(strategy) ?? Number.MAX_VALUE;
  return {
    suitable: rows
      .filter(fits)
      .map(({ strategy }) => strategy)
      .sort((a, b) => cost(a) - cost(b)),
    unsuitable: rows
      .filter((row) => !fits(row))
      .map((row) => ({ strategy: row.strategy, failing: failing(row) })),
  };
}
