import { type ReactNode, useState } from "react";
import type { SearchReport } from "../../engine/search/report.ts";
import { useLanguage, useMessages } from "../i18n/messages.ts";
import { outcomeText, runsIn, type Tally } from "../race/tally.ts";
import { encodeSteps } from "../share/steps.ts";
import { Icon } from "../styles/Icon.tsx";
import { messages } from "./messages.ts";
import { type OutcomeRow, outcomeRows } from "./outcome-rows.ts";

const FIRST_ROWS = 24;

function Bar({ share = 0, children }: { readonly share: number | undefined; readonly children: ReactNode }) {
  return (
    <td className="share">
      <span className="share-figures">{children}</span>
      <span className="share-track">{share > 0 && <span style={{ width: `${share * 100}%` }} />}</span>
    </td>
  );
}

interface Props {
  readonly report: SearchReport;
  /** Absent until live runs have been asked for. */
  readonly tallies: readonly Tally[] | undefined;
  readonly onOpen: (steps: string) => void;
}

/** A bar chart that is its own table: exact counts and measured runs, outcome by outcome, on one scale. */
export function OutcomeTable({ report, tallies, onOpen }: Props) {
  const t = useMessages(messages);
  const language = useLanguage();
  const [showsAll, setShowsAll] = useState(false);
  const rows = outcomeRows(report, tallies ?? []);

  const shareText = (share: number) =>
    share < 0.001 ? t("tinyShare", { odds: 1 / share }) : t("share", { share });
  const countText = ({ found }: OutcomeRow) => {
    if (!found) return t("notFound");
    if (found.schedules) return BigInt(found.schedules).toLocaleString(language);
    return t(report.stoppedBy ? "uncounted" : "unbounded");
  };
  const opener = ({ found, outcome }: OutcomeRow) => {
    const text = outcome === null ? t("noOutcome") : outcomeText(outcome);
    if (!found) return text;
    return (
      <button
        type="button"
        className={`button small ${found.failsCheck ? "bad" : "good"}`}
        aria-label={`${t("open", { outcome: text })} (${t(found.failsCheck ? "wrong" : "right")})`}
        onClick={() => onOpen(encodeSteps(found.schedule))}
      >
        <Icon name={found.failsCheck ? "cross" : "check"} /> {text}
      </button>
    );
  };

  return (
    <>
      <table className="table outcomes">
        <thead>
          <tr>
            <th scope="col">{t("outcome")}</th>
            <th scope="col">{t("schedules")}</th>
            {tallies && <th scope="col">{t("live", { runs: runsIn(tallies) })}</th>}
          </tr>
        </thead>
        <tbody>
          {(showsAll ? rows : rows.slice(0, FIRST_ROWS)).map((row) => (
            <tr key={row.key} data-outcome={row.key} data-right={row.found?.failsCheck === false}>
              <th scope="row">{opener(row)}</th>
              <Bar share={row.exactShare}>
                <span>{countText(row)}</span>
                {!!row.exactShare && <span className="muted">{shareText(row.exactShare)}</span>}
              </Bar>
              {tallies && <Bar share={row.liveShare}>{row.runs}</Bar>}
            </tr>
          ))}
        </tbody>
      </table>
      {!showsAll && rows.length > FIRST_ROWS && (
        <button type="button" className="button" onClick={() => setShowsAll(true)}>
          {t("showAll", { count: rows.length })}
        </button>
      )}
    </>
  );
}
