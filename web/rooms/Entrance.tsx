import { useActionState, useState } from "react";
import { Link, useLocation } from "wouter";
import { CODE_LENGTH, IDLE_DAYS } from "../../server/wire/room-limits.ts";
import type { CreatedRoom } from "../../server/wire/room-responses.ts";
import { useTitle } from "../app/title.ts";
import { useMessages } from "../i18n/messages.ts";
import { useStore } from "../storage/store.ts";
import { codeOf } from "./code.ts";
import { callRooms } from "./http.ts";
import { KeyForm } from "./KeyForm.tsx";
import { keepSecret, keyring } from "./keyring.ts";
import { messages } from "./messages.ts";
import { Problem } from "./Problem.tsx";
import type { Answer } from "./room-connection.ts";

export function Entrance() {
  const t = useMessages(messages);
  useTitle(t("workshop"));
  return (
    <div className="page narrow stack loose">
      <div className="stack tight">
        <h1>{t("workshop")}</h1>
        <p className="muted">{t("entrance.lead")}</p>
      </div>
      <div className="grid entrance">
        <JoinCard />
        <TeachCard />
      </div>
    </div>
  );
}

function JoinCard() {
  const t = useMessages(messages);
  const [, navigate] = useLocation();
  const [typed, setTyped] = useState("");
  const joined = Object.entries(useStore(keyring).places).filter(([, { name }]) => name);
  return (
    <form className="card stack" action={() => navigate(`/r/${codeOf(typed)}`)}>
      <h2>{t("entrance.join")}</h2>
      <label className="field">
        {t("entrance.code")}
        <input
          className="input room-input room-code"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          autoCapitalize="characters"
          autoComplete="off"
          spellCheck={false}
        />
      </label>
      <button type="submit" className="button primary large" disabled={codeOf(typed).length !== CODE_LENGTH}>
        {t("join")}
      </button>
      {joined.map(([code, { name = "" }]) => (
        <Link key={code} href={`/r/${code}`}>
          {t("entrance.backAs", { code, name })}
        </Link>
      ))}
    </form>
  );
}

function TeachCard() {
  const t = useMessages(messages);
  const [, navigate] = useLocation();
  const [answer, open, opening] = useActionState<Answer | undefined>(async () => {
    const response = await callRooms("", { method: "POST" });
    if (typeof response === "string") return response;
    const { code, secret }: CreatedRoom = await response.json();
    keepSecret(code, secret);
    navigate(`/workshop/${code}`);
  }, undefined);

  return (
    <section className="card stack">
      <h2>{t("entrance.teach")}</h2>
      <p className="muted small">{t("entrance.teachLead", { days: IDLE_DAYS })}</p>
      <form className="stack" action={open}>
        <button type="submit" className="button large" disabled={opening}>
          {t("entrance.open")}
        </button>
      </form>
      <Problem answer={answer} />
      {Object.keys(useStore(keyring).secrets).map((code) => (
        <Link key={code} href={`/workshop/${code}`}>
          {t("entrance.backTo", { code })}
        </Link>
      ))}
      <details>
        <summary className="small muted">{t("key.elsewhere")}</summary>
        <KeyForm />
      </details>
    </section>
  );
}
