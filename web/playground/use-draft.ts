import { useEffect, useState } from "react";
import { CodeLinkError, decodeCode } from "./code-link.ts";
import { drafts, saveDraft } from "./drafts.ts";

/** How long typing must pause before the code is run. */
const PAUSE_MS = 200;

interface Draft {
  readonly code: string;
  /** The code came in a link and differs from the draft kept here, which it must not overwrite. */
  readonly borrowed: boolean;
  readonly linkError?: CodeLinkError;
}

/** What the playground keeps with each of its own entries in the browser's history. */
export interface Entry {
  readonly borrowed: boolean;
}

function opening(key: string, original: string): Draft {
  const kept = drafts.get().code[key] ?? original;
  const link = new URLSearchParams(location.hash.slice(1)).get("code");
  // Our own address lags a moment behind the draft, so after a reload the draft is the newer.
  if (link === null || (history.state as Entry | null)?.borrowed === false)
    return { code: kept, borrowed: false };
  try {
    const code = decodeCode(link);
    return { code, borrowed: kept !== original && kept !== code };
  } catch (error) {
    if (!(error instanceof CodeLinkError)) throw error;
    return { code: kept, borrowed: false, linkError: error };
  }
}

/** The editor's text, saved at every keystroke, and `settled`, which follows it once typing pauses. */
export function useDraft(key: string, original: string) {
  const [draft, setDraft] = useState(() => opening(key, original));
  const [settled, setSettled] = useState(draft.code);
  const { code, borrowed } = draft;

  useEffect(() => {
    if (!borrowed && code !== (drafts.get().code[key] ?? original)) saveDraft(key, code);
    const timer = setTimeout(setSettled, PAUSE_MS, code);
    return () => clearTimeout(timer);
  }, [key, original, code, borrowed]);

  return {
    ...draft,
    settled,
    edit: (edited: string) => setDraft({ code: edited, borrowed }),
    keepBorrowed: () => setDraft({ code, borrowed: false }),
    backToOwn: () => setDraft({ code: drafts.get().code[key] ?? original, borrowed: false }),
  };
}

export type Drafting = ReturnType<typeof useDraft>;
