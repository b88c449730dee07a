import type { SetupContext } from "../../engine/scenario/scenario.ts";
import { audit } from "./audit.ts";
import type { Setting } from "./bank.ts";
import { OVERSOLD } from "./complaints.ts";

type ShopParams = { readonly stock: number };

const LEDGER = { key: "stock", amount: 1, counted: "bought" };

const outcome = async ({ redis }: SetupContext<ShopParams>) => Number(await redis.get("stock"));

/** A sale with one item for every two buyers. */
export function shop(): Setting<ShopParams> {
  return {
    threads: 10,
    params: (threads) => ({ stock: Math.floor(threads / 2) }),
    ledger: () => LEDGER,
    setup: ({ redis, params }) => redis.set("stock", params.stock),
    outcome,
    async check(end) {
      const left = await outcome(end);
      return left < 0 ? OVERSOLD : audit(end.params.stock - left, LEDGER, end.results);
    },
  };
}
