import { nanoid } from "nanoid";
import { useEffect, useState } from "react";
import { Link } from "wouter";
import { MAX_NAME_LENGTH } from "../../../server/wire/room-limits.ts";
import { nicknameSchema } from "../../../server/wire/room-requests.ts";
import { useTitle } from "../../app/title.ts";
import { useMessages } from "../../i18n/messages.ts";
import { useStore } from "../../storage/store.ts";
import { amendPlace, keepPlace, keyring } from "../keyring.ts";
import { messages } from "../messages.ts";
import { Problem } from "../Problem.tsx";
import { RoomConnection } from "../room-connection.ts";
import { Phone } from "./Phone.tsx";

function connectTo(code: string, name?: string): RoomConnection {
  const place = keyring.get().places[code] ?? { token: nanoid(), unsent: {}, steps: {} };
  // The token is stored before it is sent, so that the learner keeps their place even if the answer is lost.
  if (name) keepPlace(code, place);
  return new RoomConnection({
    type: "join",
    code,
    token: place.token,
    name,
    invite: location.hash.slice(1, 65),
  });
}

/** Takes a returning learner straight to their place, and asks a new one for a nickname. */
export function Learner({ code }: { readonly code: string }) {
  const t = useMessages(messages);
  const [connection, setConnection] = useState(() => connectTo(code));
  const [typed, setTyped] = useState<string>();
  const { you, stage: current, refused, delayed } = useStore(connection.view);
  const name = you?.name;
  const nickname = nicknameSchema.safeParse(typed).data;
  useTitle(t("room", { code }));
  useEffect(() => connection.open(), [connection]);
  useEffect(() => {
    // The token is never dropped: the room may only be missing because the server was started on the wrong
    // Redis.
    const out = refused === "no-room" || refused === "removed";
    amendPlace(code, (place) => ({ name: out ? undefined : (name ?? place.name) }));
  }, [code, name, refused]);

  if (you && current && !refused)
    return <Phone code={code} connection={connection} you={you} current={current} />;
  const naming = refused === "name-needed" || refused === "name-taken" || (!refused && typed !== undefined);
  return (
    <div className="page narrow stack">
      <h1>{t("room", { code })}</h1>
      {naming && (
        <form className="card stack" action={() => setConnection(connectTo(code, nickname))}>
          <label className="field">
            {t("learner.nickname")}
            <input
              className="input room-input"
              value={typed ?? ""}
              onChange={({ target }) => setTyped(target.value)}
              maxLength={MAX_NAME_LENGTH}
              aria-invalid={Boolean(typed?.trim()) && !nickname}
              autoComplete="nickname"
              enterKeyHint="go"
            />
          </label>
          <p className="muted small">{t("learner.nicknameNote", { most: MAX_NAME_LENGTH })}</p>
          <button type="submit" className="button primary large" disabled={!nickname || !refused}>
            {t("join")}
          </button>
        </form>
      )}
      {!refused && <p role="status">{t("connecting")}</p>}
      {refused !== "name-needed" && <Problem answer={refused ?? delayed} />}
      {refused && !naming && (
        <div className="row">
          <Link href="/workshop" className="button large">
            {t("learner.otherCode")}
          </Link>
          {refused !== "removed" && (
            <button
              type="button"
              className="button large"
              onClick={() => setConnection(connectTo(code, nickname))}
            >
              {t("retry")}
            </button>
          )}
        </div>
      )}
    </div>
  );
}
