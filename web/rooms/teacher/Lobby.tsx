import copy from "copy-to-clipboard";
import { useState } from "react";
import { renderSVG } from "uqr";
import { useMessages } from "../../i18n/messages.ts";
import { messages } from "../messages.ts";
import type { TeacherProps } from "./controls.ts";
import { chosenOrigin, useJoinOrigins } from "./join-address.ts";
import { Names } from "./Names.tsx";

export function Lobby({ code, room: { invitation, roster } }: TeacherProps) {
  const t = useMessages(messages);
  const { origin, origins } = useJoinOrigins(invitation);
  const { learners } = roster;
  return (
    <div className="lobby">
      {origin ? (
        <section className="card invitation">
          <QrCode text={`${origin}/r/${code}#${invitation.invite}`} />
          <div className="stack">
            <h2 className="activity-title">{t("lobby.scan")}</h2>
            <p className="muted">{t("lobby.orOpen")}</p>
            <p className="join-address">
              {origin}/r/<b>{code}</b>
            </p>
            <p className="muted">{t("lobby.code")}</p>
            <p className="room-code big-code">{code}</p>
            {origins.length > 1 && (
              <label className="field">
                {t("lobby.otherAddress")}
                <select
                  className="input"
                  value={origin}
                  onChange={({ target }) => chosenOrigin.set({ version: 1, origin: target.value })}
                >
                  {origins.map((each) => (
                    <option key={each}>{each}</option>
                  ))}
                </select>
              </label>
            )}
          </div>
        </section>
      ) : (
        <Unreachable code={code} command={invitation.command} />
      )}
      <section className="card stack">
        <h2>{t("lobby.joined", { count: learners.length })}</h2>
        {learners.length === 0 && <p className="muted">{t("lobby.nobody")}</p>}
        <Names learners={learners} />
      </section>
    </div>
  );
}

function QrCode({ text }: { readonly text: string }) {
  const t = useMessages(messages);
  const picture = encodeURIComponent(renderSVG(text, { ecc: "M", border: 4 }));
  return <img className="qr" alt={t("lobby.qr")} src={`data:image/svg+xml,${picture}`} />;
}

function Unreachable({ code, command }: { readonly code: string; readonly command: string | undefined }) {
  const t = useMessages(messages);
  const [copied, setCopied] = useState(false);
  return (
    <section className="card stack">
      <h2 className="activity-title">{t("lobby.unreachable")}</h2>
      <p>{t(command ? "lobby.restart" : "lobby.noNetwork")}</p>
      {command && (
        <div className="row command">
          <code>{command}</code>
          <button type="button" className="button" onClick={async () => setCopied(await copy(command))}>
            {t(copied ? "lobby.copied" : "lobby.copy")}
          </button>
        </div>
      )}
      <a href={`/r/${code}`} target="_blank" rel="noreferrer">
        {t("lobby.try")}
      </a>
    </section>
  );
}
