import { connection } from "./connection.ts";
import type { Definition, Family } from "./definition.ts";
import { expiry } from "./expiry.ts";
import { hashes } from "./hashes.ts";
import { keys } from "./keys.ts";
import { lists } from "./lists.ts";
import { pubsub } from "./pubsub.ts";
import { scans } from "./scans.ts";
import { scripts } from "./scripts.ts";
import { sets } from "./sets.ts";
import { sortedRanges } from "./sorted-ranges.ts";
import { sortedSets } from "./sorted-sets.ts";
import { strings } from "./strings.ts";
import { transactions } from "./transactions.ts";

const families: readonly Family[] = [
  strings,
  keys,
  expiry,
  hashes,
  lists,
  sets,
  sortedSets,
  sortedRanges,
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
