import { variantOf } from "../../lessons/catalog.ts";
import { useMessages } from "../i18n/messages.ts";
import { TraceView } from "../trace/TraceView.tsx";
import { type Offer, useOfferName } from "../workbench/offers.ts";
import type { ChangeSelection } from "../workbench/selection.ts";
import type { LiveRun } from "./live.ts";
import { messages } from "./messages.ts";
import { FaultSentence } from "./RaceNotes.tsx";
import { RunView } from "./RunView.tsx";
import "./comparison.css";

const COSTS = ["commands", "waitingMs", "durationMs"] as const;

interface Props {
  readonly offers: readonly Offer[];
  readonly runs: readonly LiveRun[];
  /** The number of the column whose run is shown alone, from 1. */
  readonly opened: string | undefined;
  readonly faultsOn: boolean;
  /** No more events will come for any of the runs. */
  readonly stopped: boolean;
  readonly onChange: ChangeSelection;
}

/** One live run of each scenario on offer, side by side. */
export default function Comparison({ offers, runs, opened, faultsOn, stopped, onChange }: Props) {
  const t = useMessages(messages);
  const shown = runs.find((run, index) => run.finished && String(index + 1) === opened);
  if (shown) {
    return (
      <>
        <div>
          <button type="button" className="button" onClick={() => onChange({ opened: undefined })}>
            {t("backToComparison")}
          </button>
        </div>
        <RunView trace={shown.trace} onChange={onChange} />
      </>
    );
  }
  return (
    <div className="comparison grid">
      {offers.map((offer, index) => (
        <Column
          key={`${offer.lesson}/${offer.variant}`}
          offer={offer}
          run={runs[index]}
          runs={runs}
          faultsOn={faultsOn}
          stopped={stopped}
          onOpen={() => onChange({ opened: String(index + 1) })}
        />
      ))}
    </div>
  );
}

interface ColumnProps extends Pick<Props, "runs" | "faultsOn" | "stopped"> {
  readonly offer: Offer;
  readonly run: LiveRun | undefined;
  readonly onOpen: () => void;
}

function Column({ offer, run, runs, faultsOn, stopped, onOpen }: ColumnProps) {
  const t = useMessages(messages);
  const name = useOfferName(offer);
  const { raceFault } = variantOf(offer.lesson, offer.variant);
  const cost = run?.finished?.cost;
  return (
    <section className="card" aria-label={name}>
      <div className="stack tight">
        <div className="row spread">
          <h2>{name}</h2>
          <button type="button" className="button small" disabled={!cost} onClick={onOpen}>
            {t("openRun")}
          </button>
        </div>
        {faultsOn && raceFault && (
          <p className="small muted">
            <strong>{t("injected")}</strong> <FaultSentence fault={raceFault} />
          </p>
        )}
      </div>
      <div>{run && <TraceView trace={run.trace} abandoned={stopped} compact />}</div>
      <dl className="costs">
        {COSTS.map((measure) => (
          <div key={measure}>
            <dt className="muted">{t(measure)}</dt>
            <dd>
              <span
                className="cost-bar"
                style={{
                  width: `${shareOf(
                    cost?.[measure],
                    runs.map((each) => each.finished?.cost[measure] ?? 0),
                  )}%`,
                }}
              />
            </dd>
            <dd>{cost ? t(measure === "commands" ? "count" : "ms", { value: cost[measure] }) : "…"}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

const shareOf = (value: number | undefined, all: readonly number[]) =>
  value ? (value / Math.max(...all)) * 100 : 0;
