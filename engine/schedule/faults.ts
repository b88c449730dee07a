export const THREAD_FAULTS = ["crash", "pause", "lost-reply"] as const;
/** These strike a scenario's extra `nodes`, never the server behind `redis`. */
export const NODE_FAULTS = ["node-down", "failover", "clock-jump"] as const;
export const FAULTS = [...THREAD_FAULTS, ...NODE_FAULTS] as const;

export type Fault = (typeof FAULTS)[number];

/** Of each kind, in one budget. */
export const MAX_FAULTS = 9;

/** How many faults of each kind one schedule may contain. */
export type FaultBudget = Readonly<Partial<Record<Fault, number>>>;

export function isFault(kind: string): kind is Fault {
  return FAULTS.some((fault) => fault === kind);
}

export function faultsFor(nodes: number): readonly Fault[] {
  return nodes > 0 ? FAULTS : THREAD_FAULTS;
}

/** How many of a node's latest writes a failover may lose. */
export const REPLICA_LAG = 3;

export function withinBudget(used: FaultBudget, budget: FaultBudget): boolean {
  return FAULTS.every((fault) => (used[fault] ?? 0) <= (budget[fault] ?? 0));
}
