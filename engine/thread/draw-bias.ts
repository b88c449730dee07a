/** With "low-high", even threads draw low and odd ones high. */
export const BIASES = ["equal", "low", "high", "low-high", "high-low"] as const;

export interface DrawBias {
  readonly bias: (typeof BIASES)[number];
  /** It applies to a thread's draws from this one on, counted from 0, until the thread next waits. */
  readonly from: number;
  /** To how many at most. */
  readonly count: number;
}
