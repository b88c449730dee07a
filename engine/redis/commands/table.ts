import { bitmaps } from "./bitmaps.ts";
import { connection } from "./connection.ts";
import type { Definition, Family } from "./definition.ts";
import { expiry } from "./expiry.ts";
import { hashExpiry } from "./hash-expiry.ts";
import { hashes } from "./hashes.ts";
import { keys } from "./keys.ts";
import { lists } from "./lists.ts";
import { pubsub } from "./pubsub.ts";
import { scans } from "./scans.ts";
import { scripts } from "./scripts.ts";
import { sets } from "./sets.ts";
import { sortedCombinations } from "./sorted-combinations.ts";
import { sortedRanges } from "./sorted-ranges.ts";
import { sortedSets } from "./sorted-sets.ts";
import { streamGroups } from "./stream-groups.ts";
import { streamPending } from "./stream-pending.ts";
import { streamReads } from "./stream-reads.ts";
import { streams } from "./streams.ts";
import { strings } from "./strings.ts";
import { transactions } from "./transactions.ts";

const families: readonly Family[] = [
  strings,
  bitmaps,
  keys,
  expiry,
  hashes,
  hashExpiry,
  lists,
  sets,
  sortedSets,
  sortedRanges,
  sortedCombinations,
  streams,
  streamReads,
  streamGroups,
  streamPending,
  scans,
  pubsub,
  transactions,
  scripts,
  connection,
];

/** Every command that the model supports. */
export const COMMANDS: ReadonlyMap<string, Definition> = new Map(
  families.flatMap(Object.entries<Definition>),
);
