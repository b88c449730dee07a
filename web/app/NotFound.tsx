import { Link } from "wouter";
import { useMessages } from "../i18n/messages.ts";
import { messages } from "./messages.ts";
import { useTitle } from "./title.ts";

export function NotFound() {
  const t = useMessages(messages);
  useTitle(t("notFound"));
  return (
    <div className="page narrow stack">
      <h1>{t("notFound")}</h1>
      <p>{t("notFoundAdvice")}</p>
      <div className="row">
        <Link href="/" className="button primary">
          {t("home")}
        </Link>
        <Link href="/lessons" className="button">
          {t("lessons")}
        </Link>
      </div>
    </div>
  );
}
