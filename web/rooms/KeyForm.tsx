import { useState } from "react";
import { useLocation } from "wouter";
import { useMessages } from "../i18n/messages.ts";
import { keepSecret, keyring } from "./keyring.ts";
import { messages } from "./messages.ts";

export const teacherKeyOf = (code: string, secret: string) => `${code}.${secret}`;

/** Takes a teacher's key copied from another browser. The field hides it, for the projector may be on. */
export function KeyForm() {
  const t = useMessages(messages);
  const [, navigate] = useLocation();
  const [typed, setTyped] = useState("");
  const [, code, secret] = /^\s*(\w{6})\.([\w-]{32})\s*$/.exec(typed) ?? [];

  function enter() {
    if (!code || !secret) return;
    if (!keyring.get().secrets[code]) keepSecret(code, secret);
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
          onChange={({ target }) => setTyped(target.value)}
        />
      </label>
      <p className="muted small">{t("key.note")}</p>
      <button type="submit" className="button" disabled={!secret}>
        {t("key.enter")}
      </button>
    </form>
  );
}
