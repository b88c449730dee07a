import type { WatchStatus } from "../../server/wire/watch.ts";
import { useMessages } from "../i18n/messages.ts";
import { messages } from "./messages.ts";

interface Props {
  readonly range: readonly [number, number] | undefined;
  readonly isCut: boolean;
  readonly status: WatchStatus;
  onChoose(from: number, to: number): void;
}

/** Says which commands are on the chart, and opens to choose others. */
export function StretchForm({ range, isCut, status, onChoose }: Props) {
  const t = useMessages(messages);
  const [first, last] = range ?? [status.keptFrom, status.total];
  const choose = (form: FormData) => {
    const ends = [Number(form.get("from") || first), Number(form.get("to") || last)];
    onChoose(Math.min(...ends), Math.max(...ends));
  };
  return (
    <details className="small">
      <summary>{range ? t("showing", { first, last, cut: String(isCut) }) : t("earlier")}</summary>
      <form className="row stretch" action={choose}>
        {(["from", "to"] as const).map((name) => (
          <label key={name} className="field inline">
            {t(name)}
            <input
              className="input"
              type="number"
              name={name}
              min={1}
              max={status.total}
              placeholder={String(name === "from" ? first : last)}
            />
          </label>
        ))}
        <button type="submit" className="button">
          {t("show")}
        </button>
        <p className="muted">{t("kept", { first: status.keptFrom, last: status.total })}</p>
      </form>
    </details>
  );
}
