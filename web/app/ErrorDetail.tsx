import { useMessages } from "../i18n/messages.ts";
import { placed } from "./error-place.ts";
import { messages } from "./messages.ts";

/** What Redis, the parser or the engine said. That is in English, and is quoted as such in other languages. */
export function ErrorDetail({ error }: { readonly error: unknown }) {
  const t = useMessages(messages);
  const { message, line = 0 } = placed(error);
  return (
    <>
      {t("errorLead", { line })}
      <span lang="en">{message}</span>
    </>
  );
}
