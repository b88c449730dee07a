import type { Balance, Books } from "../../../engine/trace/analysis/ledger.ts";
import { countBefore } from "../../../engine/trace/analysis/series.ts";
import { BALANCE_HEIGHT } from "../layout/frame.ts";
import { textWidth } from "../layout/place.ts";
import { within } from "../layout/scene.ts";
import type { View } from "./view.ts";

const PADDING = 12;
const MOST_DOTS = 60;

function scaleOf({ frame }: View, { balances, amount, standings }: Books) {
  const start = balances[0]?.actual ?? 0;
  let [low, high] = [Math.min(start, start - amount * standings.length), start];
  for (const { actual, due } of balances)
    [low, high] = [Math.min(low, actual, due), Math.max(high, actual, due)];
  return (value: number) =>
    frame.balanceTop + PADDING + ((high - value) / (high - low || 1)) * (BALANCE_HEIGHT - 2 * PADDING);
}

/** The balance against what is due. Each write has a dot, so one that changed nothing shows too. */
export function BalancePlot({ view, ledger }: { readonly view: View; readonly ledger: Books }) {
  const { scene, cursor, edge, left, right, t } = view;
  const y = scaleOf(view, ledger);
  const x = ({ seq }: Balance) => scene.xOf(seq);
  const past = ledger.balances.slice(
    0,
    countBefore(ledger.balances, cursor, ({ seq }) => seq),
  );
  const rows = within(past, x, left, right);
  const [first, last] = [rows[0], rows.at(-1)];
  if (!first || !last) return null;

  const end = Math.min(Math.max(edge, x(last)), right);
  const steps = (field: "actual" | "due") =>
    `M${x(first)} ${y(first[field])}${rows.map((row) => `H${x(row).toFixed(1)}V${y(row[field]).toFixed(1)}`).join("")}H${end}`;
  const dueBack = rows.toReversed().map((row) => `V${y(row.due).toFixed(1)}H${x(row).toFixed(1)}`);
  const shown = rows.findLast((row) => x(row) <= right) ?? first;
  const above = shown.actual >= shown.due;
  const figure = (className: string, text: string, value: number, over: boolean) => (
    <text
      className={className}
      x={Math.max(end - 4, left + textWidth(text) + 10)}
      y={y(value) + (over ? -7 : 8)}
    >
      {text}
    </text>
  );
  return (
    <g className="balance-plot">
      <path className="gap" d={`${steps("actual")}${dueBack.join("")}z`} />
      <path className="due" d={steps("due")} />
      <path className="actual" d={steps("actual")} />
      {rows.length <= MOST_DOTS &&
        rows.map((row) => {
          const event = scene.analysis.trace.events[row.seq];
          const atFault = scene.faults.has(row.seq) ? "at-fault" : undefined;
          return (
            event?.kind === "command" && (
              <circle
                key={row.seq}
                className={atFault}
                data-seq={row.seq}
                cx={x(row)}
                cy={y(row.actual)}
                r={3}
              />
            )
          );
        })}
      {figure("actual", String(shown.actual), shown.actual, above)}
      {shown.due !== shown.actual && figure("due", t("due", { due: String(shown.due) }), shown.due, !above)}
    </g>
  );
}
