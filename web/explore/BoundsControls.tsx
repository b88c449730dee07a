import type { Fault, FaultBudget } from "../../engine/schedule/faults.ts";
import { useMessages } from "../i18n/messages.ts";
import { messages as stepMessages } from "../step/messages.ts";
import type { PAGE_LIMITS } from "../worker/engine.ts";
import { messages } from "./messages.ts";

export interface SearchBounds {
  readonly faults: FaultBudget;
  readonly limits: typeof PAGE_LIMITS;
}

const COUNTS = [0, 1, 2, 3];
const LIMITS = [
  ["states", [1000, 100_000, 1_000_000, 3_000_000]],
  ["memoryMb", [100, 500, 900]],
  ["timeMs", [1000, 5000, 30_000, 300_000]],
] as const;

interface ChoiceProps {
  readonly label: string;
  readonly value: number;
  readonly options: readonly number[];
  readonly word?: (value: number) => string;
  readonly onChange: (value: number) => void;
}

export function Choice({ label, value, options, word = String, onChange }: ChoiceProps) {
  return (
    <label className="field inline">
      {label}
      <select className="input" value={value} onChange={(event) => onChange(Number(event.target.value))}>
        {[...new Set([...options, value])].map((option) => (
          <option key={option} value={option}>
            {word(option)}
          </option>
        ))}
      </select>
    </label>
  );
}

interface Props {
  readonly kinds: readonly Fault[];
  readonly bounds: SearchBounds;
  readonly fixedLimits?: boolean | undefined;
  readonly onChange: (bounds: SearchBounds) => void;
}

export function BoundsControls({ kinds, bounds: { faults, limits }, fixedLimits, onChange }: Props) {
  const t = useMessages(messages);
  const faultName = useMessages(stepMessages);
  return (
    <div className="bounds-controls row spread">
      <fieldset>
        <legend className="eyebrow">{t("budget")}</legend>
        <div className="row">
          {kinds.map((kind) => (
            <Choice
              key={kind}
              label={faultName(kind)}
              value={faults[kind] ?? 0}
              options={COUNTS}
              onChange={(count) => onChange({ faults: { ...faults, [kind]: count }, limits })}
            />
          ))}
        </div>
      </fieldset>
      <details hidden={fixedLimits}>
        <summary className="small muted">{t("limits")}</summary>
        <div className="row">
          {LIMITS.map(([limit, options]) => (
            <Choice
              key={limit}
              label={t(`${limit}Limit`)}
              value={limits[limit]}
              options={options}
              word={(value) => t(`${limit}Value`, { value })}
              onChange={(value) => onChange({ faults, limits: { ...limits, [limit]: value } })}
            />
          ))}
        </div>
      </details>
    </div>
  );
}
