import type { Fault, FaultBudget } from "../engine/schedule/faults.ts";
import type { Property } from "../engine/trace/property.ts";

/**
 * A fault for a live race. It strikes once, when the first thread reaches its `after`th command, failed
 * attempts aside: `lost-reply` loses that command's reply, and the others strike just after it.
 */
export interface RaceFault {
  readonly kind: Fault;
  readonly after: number;
  /** How long a `pause` lasts, or how far a `clock-jump` goes. */
  readonly ms?: number;
  /** Which of the scenario's extra nodes a node fault strikes, from 1. */
  readonly nodes?: readonly number[];
}

/** What the search must find by itself. Each one is a test. */
export interface Expectation {
  readonly faults: FaultBudget;
  readonly threads?: number;
  readonly params?: Readonly<Record<string, number>>;
  /** The judged properties that break: none, where the variant holds. */
  readonly breaks: readonly Property[];
}

export interface Variant {
  /** Its scenario is `<name>.scenario.ts` in the lesson's folder. */
  readonly name: string;
  readonly raceFault?: RaceFault;
  readonly expectations: readonly Expectation[];
}

export interface Lesson {
  /** The name of its folder. */
  readonly id: string;
  /** The first is the default. */
  readonly variants: readonly [Variant, ...Variant[]];
  /** How many threads Step and Explore start with. */
  readonly stepThreads: number;
  /** The faults that its challenge allows. */
  readonly faults: FaultBudget;
}
