import { useRef } from "react";
import { useMessages } from "../i18n/messages.ts";
import { messages } from "./messages.ts";
import { useShortcuts } from "./shortcuts.ts";

export function KeyList() {
  const t = useMessages(messages);
  const dialog = useRef<HTMLDialogElement>(null);
  const open = () => dialog.current?.showModal();
  useShortcuts({ "?": open });

  const rows = [
    [[t("space")], t("keyPlay")],
    [["←", "→"], t("keyStep")],
    [["PageUp", "PageDown"], t("keyClicker")],
    [["Home", "End"], t("keyEnds")],
    [["1–9", "0"], t("keyThread")],
    [["T"], t("keyTime")],
    [["Z", "Y"], t("keyUndo")],
    [["?"], t("keyList")],
  ] as const;

  return (
    <>
      <button type="button" className="button quiet icon key-list" aria-label={t("keys")} onClick={open}>
        ?
      </button>
      <dialog ref={dialog} className="dialog card" aria-label={t("keys")}>
        <form method="dialog" className="stack">
          <div className="row spread">
            <h2>{t("keys")}</h2>
            <button type="submit" className="button">
              {t("close")}
            </button>
          </div>
          <table className="table">
            <tbody>
              {rows.map(([keys, action]) => (
                <tr key={action}>
                  <th scope="row">
                    <span className="row tight">
                      {keys.map((key) => (
                        <kbd key={key}>{key}</kbd>
                      ))}
                    </span>
                  </th>
                  <td>{action}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </form>
      </dialog>
    </>
  );
}
