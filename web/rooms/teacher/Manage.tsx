import copy from "copy-to-clipboard";
import { useRef, useState } from "react";
import { useLocation } from "wouter";
import { IDLE_DAYS } from "../../../server/wire/room-limits.ts";
import { useMessages } from "../../i18n/messages.ts";
import { teacherKeyOf } from "../KeyForm.tsx";
import { keepSecret } from "../keyring.ts";
import { messages } from "../messages.ts";
import type { TeacherProps } from "./controls.ts";

const MOST_LISTED = 100;

/** Removing a learner, locking the room, taking its key elsewhere and deleting it. */
export function Manage({
  code,
  secret,
  room: { roster },
  controls,
}: TeacherProps & { readonly secret: string }) {
  const t = useMessages(messages);
  const [, navigate] = useLocation();
  const dialog = useRef<HTMLDialogElement>(null);
  const [sought, setSought] = useState("");
  const [copied, setCopied] = useState<boolean>();
  const found = roster.learners.filter(({ name }) =>
    name.toLowerCase().includes(sought.trim().toLowerCase()),
  );

  async function deleteRoom() {
    if (!confirm(t("manage.confirmDelete", { code }))) return;
    const answer = await controls.order({ type: "delete" });
    // Being told that the room is gone can end the connection before the answer comes.
    if (answer !== "done" && controls.connection.view.get().refused !== "no-room")
      return dialog.current?.close();
    navigate("/workshop");
    keepSecret(code, undefined);
  }

  return (
    <>
      <button type="button" className="button" onClick={() => dialog.current?.showModal()}>
        {t("manage.title")}
      </button>
      <button
        type="button"
        className="button"
        onClick={async () => setCopied(await copy(teacherKeyOf(code, secret)))}
      >
        {t(copied === undefined ? "key.copy" : copied ? "key.copied" : "key.notCopied")}
      </button>
      <dialog ref={dialog} className="card dialog" aria-label={t("manage.title")}>
        <div className="stack">
          <form method="dialog" className="row spread">
            <h2>{t("manage.title")}</h2>
            <button type="submit" className="button">
              {t("manage.close")}
            </button>
          </form>
          <button
            type="button"
            className="button"
            aria-pressed={roster.locked}
            onClick={() => controls.order({ type: "lock", locked: !roster.locked })}
          >
            {t(roster.locked ? "manage.unlock" : "manage.lock")}
          </button>
          <label className="field">
            {t("manage.find", { count: roster.learners.length })}
            <input
              className="input"
              type="search"
              value={sought}
              onChange={({ target }) => setSought(target.value)}
            />
          </label>
          <ul className="plain-list people">
            {found.slice(-MOST_LISTED).map(({ id, name, present }) => (
              <li key={id}>
                <bdi>{name}</bdi>
                {!present && <span className="badge">{t("away")}</span>}
                <button
                  type="button"
                  className="button small danger"
                  aria-label={t("manage.removeWho", { name })}
                  onClick={() =>
                    confirm(t("manage.confirmRemove", { name })) &&
                    controls.order({ type: "remove", learner: id })
                  }
                >
                  {t("manage.remove")}
                </button>
              </li>
            ))}
          </ul>
          {found.length > MOST_LISTED && (
            <p className="muted small">{t("more", { count: found.length - MOST_LISTED })}</p>
          )}
          <p className="muted small">{t("manage.kept", { days: IDLE_DAYS })}</p>
          <button type="button" className="button danger" onClick={deleteRoom}>
            {t("manage.delete")}
          </button>
        </div>
      </dialog>
    </>
  );
}
