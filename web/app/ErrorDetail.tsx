import { useMessages } from "../i18n/messages.ts";
import { usePhrases } from "../i18n/phrases.ts";
import { placed } from "./error-place.ts";
import { messages } from "./messages.ts";

/** An error's message. One with no translation, as from Redis or the parser, is quoted in English. */
export function ErrorDetail({ error }: { readonly error: unknown }) {
  const t = useMessages(messages);
  const { message, line = 0 } = placed(error);
  const translated = usePhrases()(message);
  const quoted = translated === message;
  return (
    <>
      {t("errorLead", { line })}
      {quoted && t("untranslated")}
      <span lang={quoted ? "en" : undefined}>{translated}</span>
    </>
  );
}
