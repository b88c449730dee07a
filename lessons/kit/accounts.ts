import type { EndContext, Params, SetupContext } from "../../engine/scenario/scenario.ts";
import type { Setting } from "./bank.ts";
import { LOST_TRANSFER, NOT_A_NUMBER } from "./complaints.ts";
import { readAmount } from "./ledger.ts";

const OPENING = { ann: 500, bob: 500 };
const TRANSFER = 100;

const outcome = async ({ redis }: SetupContext) => ({
  ann: await readAmount(redis, "ann"),
  bob: await readAmount(redis, "bob"),
});

/**
 * Checks the transfers of the threads from `firstId` on. If a thread never returned, its transfer may or may not
 * have been made, so only the total is checked.
 */
export async function checkTransfers(
  end: EndContext,
  opening = OPENING,
  firstId = 0,
): Promise<string | undefined> {
  const { ann, bob } = await outcome(end);
  if (typeof ann !== "number" || typeof bob !== "number") return NOT_A_NUMBER;
  if (ann + bob !== opening.ann + opening.bob) return LOST_TRANSFER;
  if (end.results.some(({ status }) => status !== "returned")) return undefined;
  return ann === opening.ann - TRANSFER * ((end.threads % 2) - (firstId % 2)) ? undefined : LOST_TRANSFER;
}

/** Two accounts with a lock each. Threads with an even `id` move 100 from Ann to Bob, and the others move 100 back. */
export function accounts<P extends Params>(params: P): Setting<P> {
  return {
    threads: 2,
    params,
    locks: ["lock:*"],
    opaqueTokens: true,
    setup: ({ redis }) => redis.mset(OPENING),
    outcome,
    check: (end) => checkTransfers(end),
  };
}
