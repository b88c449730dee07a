import { useState } from "react";
import { useLocation } from "wouter";
import { useMessages } from "../i18n/messages.ts";
import { fetchResults } from "./http.ts";
import { keepSecret } from "./keyring.ts";
import { messages } from "./messages.ts";
import { Problem } from "./Problem.tsx";
import type { Answer } from "./room-connection.ts";

export const teacherKeyOf = (code: string, secret: string) => `${code}.${secret}`;

/** Takes a teacher's key copied from another browser. The field hides it, for the projector may be on. */
export function KeyForm() {
  const t = useMessages(messages);
  const [, navigate] = useLocation();
  const [typed, setTyped] = useState("");
  const [answer, setAnswer] = useState<Answer>();
  const [, code, secret] = /^\s*(\w{6})\.([\w-]{32})\s*$/.exec(typed) ?? [];

  /** The server checks the key before it is kept, so a mistyped one neither replaces nor blocks the right one. */
  async function enter() {
    if (!code || !secret) return;
    const response = await fetchResults(code, secret);
    if (typeof response === "string") return setAnswer(response);
    keepSecret(code, secret);
    navigate(`/workshop/${code}`);
  }

  return (
    <form className="stack tight" action={enter}>
      <label className="field">
        {t("key.label")}
        <input
          className="input"
          type="password"
          autoComplete="off"
          value={typed}
          aria-invalid={typed !== "" && !secret}
          onChange={({ target }) => {
            setTyped(target.value);
            setAnswer(undefined);
          }}
        />
      </label>
      <p className="muted small">{t(typed !== "" && !secret ? "key.incomplete" : "key.note")}</p>
      {answer === "no-room" ? (
        <p className="notice bad" role="alert">
          {t("key.wrong")}
        </p>
      ) : (
        <Problem answer={answer} />
      )}
      <button type="submit" className="button" disabled={!secret}>
        {t("key.enter")}
      </button>
    </form>
  );
}
