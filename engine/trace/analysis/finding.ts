import type { Violation } from "../trace.ts";
import type { Parting } from "./tenures.ts";

type Nothing = Record<never, never>;
type OnKey = { readonly key: string };
type Change = OnKey & { readonly before: string; readonly after: string };

/** What the sentence for each kind of finding needs, besides its threads. */
export interface Facts {
  /** `order` says whether the erased write came after the stale read, or is only absent from what it saw. */
  "lost-update": OnKey & {
    readonly read: string;
    readonly erased: string;
    readonly written: string;
    readonly order: "between" | "absent" | "resent";
  };
  repeated: { readonly amount: number; readonly why: "resent" | "other" };
  miscounted: Change & { readonly amount: number };
  unbacked: OnKey & { readonly result: string };
  unreported: OnKey & { readonly amount: number };
  "stale-copy": OnKey & { readonly source: string; readonly read: string; readonly now: string };
  "below-zero": Change;
  "stale-check": Change & { readonly read: string };
  "endless-key": OnKey & { readonly why: "crashed" | "resent" | "other"; readonly what: "lock" | "key" };
  "lock-lost": OnKey & {
    readonly how: Parting;
    readonly node: number;
    readonly during: "paused" | "crashed" | "inside" | "other";
  };
  renewed: OnKey & { readonly count: number; readonly ttl: number };
  reentered: OnKey & { readonly holds: number };
  quorum: OnKey & { readonly held: number; readonly nodes: number };
  "too-late": OnKey & { readonly node: number };
  "never-acquired": OnKey;
  woken: Nothing;
  refused: OnKey & { readonly carried: number; readonly current: number; readonly what: "token" | "value" };
  aborted: OnKey & { readonly by: "thread" | "other" };
  "watch-cleared": Nothing;
  resent: { readonly effect: "wrote" | "nothing" };
  crashed: Nothing;
  paused: Nothing;
  "gave-up": Nothing;
  "node-down": { readonly node: number };
  failover: { readonly node: number };
  "clock-jump": { readonly node: number; readonly ms: number };
  violation: { readonly violation: Violation };
}

export interface FindingOf<Kind extends keyof Facts> {
  readonly kind: Kind;
  readonly tone: "bad" | "warn" | "plain";
  /** The event at which it shows. */
  readonly seq: number;
  /** The thread that it is about first, then any other. */
  readonly threads: readonly number[];
  /** The earlier events that led to it. */
  readonly evidence: readonly number[];
  readonly facts: Facts[Kind];
  /** How far it leaves the ledger's balance above what is due. */
  readonly amount?: number;
  /** The earlier finding that made it possible. */
  readonly cause?: Finding | undefined;
}

export type Finding = { [Kind in keyof Facts]: FindingOf<Kind> }[keyof Facts];

type Maybe<T> = readonly (T | undefined)[];

export function finding<Kind extends keyof Facts>(
  kind: Kind,
  tone: Finding["tone"],
  at: { readonly seq: number; readonly thread?: number | undefined },
  facts: Facts[Kind],
  { other, evidence = [] }: { readonly other?: number | undefined; readonly evidence?: Maybe<number> } = {},
): FindingOf<Kind> {
  const known = (numbers: Maybe<number>) => numbers.filter((value): value is number => (value ?? -1) >= 0);
  return { kind, tone, seq: at.seq, threads: known([at.thread, other]), evidence: known(evidence), facts };
}
