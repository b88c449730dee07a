import copy from "copy-to-clipboard";
import { useState } from "react";
import { useMessages } from "../i18n/messages.ts";
import { Icon } from "../styles/Icon.tsx";
import { messages } from "./messages.ts";

interface Props {
  readonly small?: boolean;
  /** Brings the address up to date, for an owner that writes it with a delay. */
  readonly beforeCopy?: () => void;
}

/** Copies the page's address, also over plain http, where browsers have no clipboard API. */
export function CopyLink({ small = false, beforeCopy }: Props) {
  const t = useMessages(messages);
  const [copied, setCopied] = useState<string>();
  const onClick = async () => {
    beforeCopy?.();
    const link = location.href;
    if (await copy(link, { fallbackToPrompt: true, message: t("copyByHand") })) setCopied(link);
  };
  const done = copied === location.href;
  return (
    <button type="button" className={small ? "button small" : "button"} onClick={onClick}>
      <Icon name={done ? "check" : "link"} />
      <span aria-live="polite">{t(done ? "copied" : "copy")}</span>
    </button>
  );
}
