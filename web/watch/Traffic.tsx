import { useState } from "react";
import type { WatchStatus } from "../../server/wire/watch.ts";
import { useMessages } from "../i18n/messages.ts";
import { Icon } from "../styles/Icon.tsx";
import { TraceView } from "../trace/TraceView.tsx";
import { Connect } from "./Connect.tsx";
import { HoldPanel } from "./HoldPanel.tsx";
import { messages } from "./messages.ts";
import { StretchForm } from "./StretchForm.tsx";
import type { Picture, Send, View } from "./use-watch.ts";

interface Props {
  readonly status: WatchStatus;
  readonly picture: Picture;
  readonly view: View;
  readonly online: boolean;
  readonly send: Send;
  onView(view: View): void;
}

/** The chart of a watched app, and its controls. */
export function Traffic({ status, picture, view, online, send, onView }: Props) {
  const t = useMessages(messages);
  const [frozen, setFrozen] = useState<Picture>();
  /** Counts the changes of view. Each starts the playback afresh, at the end of the chart. */
  const [views, setViews] = useState(0);
  const { trace, range, isCut, database, databases } = frozen ?? picture;
  const { filter = "" } = view;
  const { holding, total } = status;
  const isLive = !frozen && view.to === undefined;

  const change = (patch: View) => {
    setFrozen(undefined);
    setViews(views + 1);
    onView({ ...view, ...patch });
  };
  const goLive = () => change(view.to === undefined ? {} : { from: undefined, to: undefined });
  const toggleHold = () => {
    if (!isLive) goLive();
    send({ type: "hold", filter: holding === undefined ? filter : undefined });
  };
  const act: Send = (request) => {
    if (!isLive) goLive();
    send(request);
  };
  // Stepping back freezes the chart, which would otherwise slide away under the cursor.
  const onCursor = (cursor: number) => isLive && cursor < trace.events.length && setFrozen(picture);

  const isEmpty = trace.events.length === 0 && holding === undefined;
  return (
    <>
      <div className="row watch-tools">
        <label className="field inline">
          {t("keys")}
          <input
            className="input"
            type="search"
            value={filter}
            maxLength={200}
            placeholder={t("keysExample")}
            onChange={({ target }) => change({ filter: target.value })}
          />
        </label>
        {(databases.length > 1 || view.database !== undefined) && (
          <label className="field inline">
            {t("database")}
            <select
              className="input"
              value={database}
              onChange={({ target }) => change({ database: Number(target.value) })}
            >
              {[...new Set([...databases, database])].map((one) => (
                <option key={one}>{one}</option>
              ))}
            </select>
          </label>
        )}
        <button
          type="button"
          className="button"
          aria-pressed={holding !== undefined}
          disabled={!online}
          onClick={toggleHold}
        >
          <Icon name="pause" /> {t("hold")}
        </button>
        <button
          type="button"
          className={isLive ? "button" : "button primary"}
          disabled={isLive && !range}
          onClick={isLive ? () => setFrozen(picture) : goLive}
        >
          {t(isLive ? "freeze" : "resume")}
        </button>
        <button
          type="button"
          className="button"
          disabled={!range || !online}
          onClick={() => change({ from: total + 1, to: undefined, database: undefined })}
        >
          {t("clear")}
        </button>
        {total > 0 && (
          <StretchForm {...{ range, isCut, status }} onChoose={(from, to) => change({ from, to })} />
        )}
      </div>
      {isEmpty ? (
        <p className="notice" role="status">
          {t(total > 0 && (filter || !isLive) ? "noMatch" : "waiting")}
        </p>
      ) : (
        <TraceView
          key={views}
          trace={trace}
          onCursor={onCursor}
          side={
            holding !== undefined && (
              <HoldPanel picture={picture} filter={holding} online={online} send={act} />
            )
          }
          actions={<p className="small muted">{t("inferred")}</p>}
        />
      )}
      <details className="card" open={total === 0}>
        <summary className="eyebrow">{t("connect")}</summary>
        <Connect status={status} />
      </details>
    </>
  );
}
