import type { Trace } from "../trace.ts";
import { type Activity, activitiesOf } from "./activity.ts";
import { type Keyspace, keyspaceOf } from "./keyspace.ts";
import { type Books, booksOf } from "./ledger.ts";
import { type Lineage, lineageOf } from "./lineage.ts";
import { type Tenures, tenuresOf } from "./tenures.ts";

/** A trace, indexed by key, lock and thread. Findings are read off it. */
export interface RunRecord extends Keyspace {
  readonly trace: Trace;
  readonly lineage: Lineage;
  readonly ledger: Books | undefined;
  readonly tenures: Tenures;
  /** By thread. */
  readonly activities: readonly Activity[];
}

export function recordOf(trace: Trace): RunRecord {
  const keyspace = keyspaceOf(trace);
  const lineage = lineageOf(trace);
  const tenures = tenuresOf(trace, keyspace);
  const activities = activitiesOf(trace, tenures);
  return { ...keyspace, trace, lineage, ledger: booksOf(trace, lineage), tenures, activities };
}
