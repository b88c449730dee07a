import { useRef } from "react";
import { analyse } from "../../engine/trace/analysis/analyse.ts";
import { keysAt } from "../../engine/trace/analysis/keyspace.ts";
import { clip, threadName } from "../../engine/trace/analysis/spelling.ts";
import type { WatchRequest } from "../../server/wire/watch.ts";
import { useShortcuts } from "../app/shortcuts.ts";
import { useMessages } from "../i18n/messages.ts";
import { Icon } from "../styles/Icon.tsx";
import { useNarrator } from "../trace/words.ts";
import { messages } from "./messages.ts";
import type { Picture, Send } from "./use-watch.ts";

interface Props {
  readonly picture: Picture;
  /** Which commands are held. */
  readonly filter: string;
  readonly online: boolean;
  readonly send: Send;
}

const MOST_LEASES = 12;
const LONGEST_COMMAND = 80;
const DIGITS = [..."1234567890"];

/** The commands that wait, by lane, and the faults that the person can cause. */
export function HoldPanel({ picture, filter, online, send }: Props) {
  const t = useMessages(messages);
  const { trace, heldCount, database } = picture;
  const words = useNarrator(trace);
  const heading = useRef<HTMLHeadingElement>(null);
  const held = picture.held.toSorted((a, b) => (a.lane ?? Infinity) - (b.lane ?? Infinity) || a.id - b.id);
  const leased = keysAt(analyse(trace), trace.events.length).filter(({ ttl }) => ttl !== null);

  // The pressed button is about to go, and the keyboard's place would go with it.
  const press = (request: WatchRequest) => {
    heading.current?.focus({ preventScroll: true });
    send(request);
  };
  const releaseLane = (lane: number) => {
    const next = held.find((one) => one.lane === lane && one.place !== "behind");
    if (next) send({ type: "release", id: next.id });
  };
  useShortcuts(Object.fromEntries(DIGITS.map((digit, lane) => [digit, () => releaseLane(lane)])));

  return (
    <fieldset className="card stack hold" disabled={!online} aria-labelledby="held-commands">
      <h2 id="held-commands" className="eyebrow" ref={heading} tabIndex={-1}>
        {t("held")}
      </h2>
      {held.length === 0 && <p role="status">{t("nothingHeld")}</p>}
      <ul className="plain-list stack tight">
        {held.map(({ id, connection, commands, place, ...one }) => {
          const lane =
            one.lane === undefined ? t("otherDatabase", { database: one.database }) : threadName(one.lane);
          const about = { lane, command: clip(commands.map(words.command).join("; "), LONGEST_COMMAND) };
          const behind = place === "behind";
          return (
            <li key={id}>
              <b>{lane}</b>
              <button
                type="button"
                className="button small"
                disabled={behind}
                aria-label={t("release", about)}
                onClick={() => press({ type: "release", id })}
              >
                <Icon name="play" /> <code>{about.command}</code>
              </button>
              <button
                type="button"
                className="button small quiet"
                disabled={behind}
                aria-label={t("loseReplyOf", about)}
                onClick={() => press({ type: "release", id, loseReply: true })}
              >
                {t("loseReply")}
              </button>
              <button
                type="button"
                className="button small quiet"
                aria-label={t("dropOf", about)}
                onClick={() => press({ type: "drop", connection })}
              >
                {t("drop")}
              </button>
            </li>
          );
        })}
      </ul>
      {heldCount > held.length && (
        <p className="small muted">{t("moreHeld", { count: heldCount - held.length })}</p>
      )}
      {leased.length > 0 && (
        <fieldset className="row" aria-label={t("leases")}>
          {leased.slice(-MOST_LEASES).map(({ key }) => (
            <button
              key={key}
              type="button"
              className="button small"
              onClick={() => press({ type: "expire", key, database })}
            >
              <Icon name="clock" /> {t("expire", { key: clip(words.text(key), LONGEST_COMMAND / 2) })}
            </button>
          ))}
        </fieldset>
      )}
      <p className="small muted">{t("holdHelp", { filter: filter.trim() ? "some" : "all", keys: filter })}</p>
      {held.some(({ place }) => place === "overtakes") && <p className="small muted">{t("overtakes")}</p>}
    </fieldset>
  );
}
