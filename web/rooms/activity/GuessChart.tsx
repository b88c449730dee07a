import type { CSSProperties } from "react";
import type { PollActivity } from "../../../server/wire/room-responses.ts";
import { useMessages } from "../../i18n/messages.ts";
import { messages } from "../messages.ts";

interface Props {
  readonly poll: PollActivity;
  readonly result: NonNullable<PollActivity["result"]>;
  readonly mine?: number | undefined;
}

/** The room's guesses and Redis's result on one axis. It is a table, so it is its own text equivalent. */
export function GuessChart({ poll, result: { outcome, votes }, mine }: Props) {
  const t = useMessages(messages);
  const countOf = (balance: number) => votes[poll.choices.indexOf(balance)] ?? 0;
  const balances = [...new Set([...poll.choices, outcome])].sort((a, b) => b - a);
  const total = votes.reduce((sum, count) => sum + count, 0);
  const most = Math.max(1, ...votes);
  const due = poll.balance - poll.threads * poll.amount;
  return (
    <section className="card stack">
      <div>
        <h2 className="figure">{t("poll.result", { outcome })}</h2>
        <p className="muted">{t("poll.right", { right: countOf(outcome), total })}</p>
      </div>
      <table className="guesses">
        <thead className="visually-hidden">
          <tr>
            <th>{t("poll.balance")}</th>
            <th>{t("poll.votes")}</th>
          </tr>
        </thead>
        <tbody>
          {balances.map((balance) => (
            <tr key={balance} data-balance={balance} data-result={balance === outcome || undefined}>
              <th scope="row">{t("number", { value: balance })}</th>
              <td>
                <span className="guess-bar" style={{ "--share": countOf(balance) / most } as CSSProperties} />
                <span className={countOf(balance) ? "guess-count" : "visually-hidden"}>
                  {countOf(balance)}
                </span>
                {balance === outcome && <span className="badge result">{t("poll.redis")}</span>}
                {balance === due && balance !== outcome && <span className="badge">{t("poll.due")}</span>}
                {balance === mine && <span className="badge">{t("you")}</span>}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
