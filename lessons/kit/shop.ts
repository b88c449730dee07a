import type { EndContext, SetupContext } from "../../engine/scenario/scenario.ts";
import type { Setting } from "./bank.ts";
import { OVERSOLD } from "./complaints.ts";
import { checkDeductions, readAmount } from "./ledger.ts";

type ShopParams = { readonly stock: number };

const LEDGER = { key: "stock", amount: 1, counted: "bought", floor: 0 };

const outcome = ({ redis }: SetupContext<ShopParams>) => readAmount(redis, "stock");

export async function checkStock(end: EndContext<ShopParams>): Promise<string | undefined> {
  const left = await outcome(end);
  return Number(left) < 0 ? OVERSOLD : checkDeductions(end.params.stock, left, LEDGER, end.results);
}

/** A sale with one item for every two buyers. */
export function shop(): Setting<ShopParams> {
  return {
    threads: 10,
    params: (threads) => ({ stock: Math.floor(threads / 2) }),
    ledger: () => LEDGER,
    setup: ({ redis, params }) => redis.set("stock", params.stock),
    outcome,
    check: checkStock,
  };
}
