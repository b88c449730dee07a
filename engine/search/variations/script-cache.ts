/** Redis's script cache may start empty, or hold any of the scenario's scripts from an earlier process. */
import { Database } from "../../redis/database.ts";
import { isError } from "../../redis/reply.ts";
import { cacheScript } from "../../schedule/opening.ts";
import type { Behaviours } from "../../thread/behaviour.ts";
import { whenKnown } from "../../thread/unknown-edge.ts";
import type { Variation } from "../case.ts";

/** Up to this many scripts, every subset is tried. Beyond it: each alone, all but each, and all. */
const FEW_SCRIPTS = 3;

export const warmCaches: Variation = async ({ behaviours, bounds }, base, { traits }) => {
  if (!traits.includes("scripts")) return [];
  const subsets = subsetsOf(await missedScripts(behaviours));
  // Each subset costs a whole search, so faults meet only the empty cache and the full one.
  return subsets.slice(0, Object.keys(bounds.faults).length > 0 ? 1 : undefined).map((sources) => ({
    ...base,
    opening: [...base.opening, ...sources.map((source) => ({ kind: "cached-script" as const, source }))],
  }));
};

/** The scripts that the code sends, and has also asked for by hash in vain. Only for those can the cache matter. */
async function missedScripts({ treeNodes }: Behaviours): Promise<string[]> {
  const [sources, missed] = [new Set<string>(), new Set<string>()];
  for (const { snapshot, edges } of treeNodes) {
    for (const { input } of edges.values()) {
      if (input.kind !== "reply") continue;
      const [name = "", first = "", ...rest] =
        snapshot.connections[input.connection]?.pending[0]?.command ?? [];
      const action = name === "SCRIPT" ? first.toUpperCase() : name.replace("_RO", "");
      const { reply } = input;
      if (action === "EVAL" || action === "LOAD") sources.add(action === "EVAL" ? first : (rest[0] ?? ""));
      // Whether a queued EVALSHA missed shows only in the reply to EXEC, so it is taken to have missed.
      if (
        action === "EVALSHA" &&
        (reply === "QUEUED" || (isError(reply) && reply.error.startsWith("NOSCRIPT")))
      )
        missed.add(first.toLowerCase());
      if (action === "EXISTS" && name === "SCRIPT") for (const sha of rest) missed.add(sha.toLowerCase());
    }
  }
  if (missed.size === 0) return [];
  return whenKnown(() =>
    [...sources].filter((source) => missed.has(String(cacheScript(new Database(0), source).reply))),
  );
}

/** The whole set comes first, as it is what a server that has been up for a while holds. */
function subsetsOf(all: readonly string[]): (readonly string[])[] {
  if (all.length > FEW_SCRIPTS)
    return [all, ...all.flatMap((one) => [[one], all.filter((other) => other !== one)])];
  const masks = Array.from({ length: 2 ** all.length - 1 }, (_, index) => 2 ** all.length - 1 - index);
  return masks.map((mask) => all.filter((_, bit) => mask & (1 << bit)));
}
