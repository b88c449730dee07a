import { Link, useLocation } from "wouter";
import { useLanguage, useMessages } from "../i18n/messages.ts";
import { BackendBadge } from "../socket/BackendBadge.tsx";
import { preferences } from "../storage/preferences.ts";
import { Icon } from "../styles/Icon.tsx";
import { KeyList } from "./KeyList.tsx";
import { messages } from "./messages.ts";

const SECTIONS = ["lessons", "matrix", "playground", "watch", "workshop", "open"] as const;

function switchTheme() {
  const current = preferences.get();
  const dark = current.theme ? current.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  preferences.set({ ...current, theme: dark ? "light" : "dark" });
}

export function Header() {
  const t = useMessages(messages);
  const [path] = useLocation();
  const other = useLanguage() === "en" ? "zh" : "en";
  return (
    <header className="header">
      <a href="#content" className="skip button">
        {t("skip")}
      </a>
      <Link href="/" className="brand">
        <img src="/icon.svg" alt="" />
        Racelab
      </Link>
      <nav aria-label={t("sections")}>
        {SECTIONS.map((section) => (
          <Link
            key={section}
            href={`/${section}`}
            aria-current={path.startsWith(`/${section}`) ? "page" : undefined}
          >
            {t(section)}
          </Link>
        ))}
      </nav>
      <div className="header-tools">
        <BackendBadge />
        <button
          type="button"
          className="button quiet"
          lang={other}
          onClick={() => preferences.set({ ...preferences.get(), language: other })}
        >
          {t("otherLanguage")}
        </button>
        <button
          type="button"
          className="button quiet icon"
          aria-label={t("switchTheme")}
          onClick={switchTheme}
        >
          <Icon name="theme" />
        </button>
        <KeyList />
      </div>
    </header>
  );
}
