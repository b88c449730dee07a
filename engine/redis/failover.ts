import type { Database } from "./database.ts";

/** The keys that change when `replica` takes the place of `primary`. The two must show the same time. */
export function rolledBackKeys(primary: Database, replica: Database): string[] {
  return [...new Set([...primary.keys(), ...replica.keys()])].filter(
    (key) => JSON.stringify(primary.describe(key)) !== JSON.stringify(replica.describe(key)),
  );
}
