import { type MouseEvent, useEffect, useState } from "react";
import { Link } from "wouter";
import { useTitle } from "../../app/title.ts";
import { useMessages } from "../../i18n/messages.ts";
import { useStore } from "../../storage/store.ts";
import { KeyForm } from "../KeyForm.tsx";
import { keepSecret, keyring } from "../keyring.ts";
import { messages } from "../messages.ts";
import { Problem } from "../Problem.tsx";
import { RoomConnection } from "../room-connection.ts";
import { useControls } from "./controls.ts";
import { Desk } from "./Desk.tsx";
import { Presenter } from "./Presenter.tsx";
import "./teacher.css";

interface Props {
  readonly code: string;
  readonly presenting: boolean;
}

/** The address holds the code alone. The secret stays in this browser's storage. */
export default function Teacher({ code, presenting }: Props) {
  const t = useMessages(messages);
  const secret = useStore(keyring).secrets[code];
  useTitle(t("room", { code }));
  if (secret) return <Connected key={secret} code={code} secret={secret} presenting={presenting} />;
  return (
    <div className="page narrow stack">
      <h1>{t("room", { code })}</h1>
      <p>{t("key.missing")}</p>
      <div className="card">
        <KeyForm />
      </div>
      <Link href={`/r/${code}`}>{t("key.joinInstead")}</Link>
    </div>
  );
}

/** A double click on a button counts once. Stepping through a run is the one place for quick clicks. */
function ignoreSecondClick(event: MouseEvent) {
  const button = (event.target as Element).closest("button");
  if (event.detail > 1 && button && !button.closest(".trace")) event.stopPropagation();
}

function Connected({ code, secret, presenting }: Props & { readonly secret: string }) {
  const t = useMessages(messages);
  const [connection] = useState(() => new RoomConnection({ type: "teach", code, secret }));
  useEffect(() => connection.open(), [connection]);
  const controls = useControls(connection);
  const { stage: current, roster, invitation, exhibit, refused, delayed } = controls.view;

  if (current && roster && invitation && exhibit !== undefined && !refused) {
    const props = { code, room: { current, roster, invitation, exhibit }, controls };
    return (
      <div onClickCapture={ignoreSecondClick}>
        {presenting ? <Presenter {...props} /> : <Desk {...props} secret={secret} />}
      </div>
    );
  }
  return (
    <div className="page narrow stack">
      <h1>{t("room", { code })}</h1>
      {!refused && <p role="status">{t("connecting")}</p>}
      {refused === "no-room" ? (
        <p className="notice bad">{t("teacher.gone")}</p>
      ) : (
        <Problem answer={refused ?? delayed} />
      )}
      {refused === "no-room" && (
        <>
          <div className="card">
            <KeyForm />
          </div>
          <Link href="/workshop" onClick={() => keepSecret(code, undefined)}>
            {t("teacher.forget")}
          </Link>
        </>
      )}
    </div>
  );
}
