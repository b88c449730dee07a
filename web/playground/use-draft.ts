/**
 * One rule keeps a draft safe: an edit is stored only if it was made to the stored draft, or if there is no draft
 * yet. Any other code on screen is "borrowed": it came from a link or from Back, or another tab has changed the draft
 * since. Borrowed code lives in the address until the user asks to keep it.
 */
import { useEffect, useEffectEvent, useLayoutEffect, useReducer, useRef, useState } from "react";
import { useLocationProperty } from "wouter/use-browser-location";
import { paceAddress } from "../app/paced-address.ts";
import { useStore } from "../storage/store.ts";
import { CodeLinkError, decodeCode } from "./code-link.ts";
import { drafts, saveDraft } from "./drafts.ts";
import {
  addressMirrorsDraft,
  isStepping,
  linkInAddress,
  type QueryPatch,
  writeAddress,
} from "./editor-address.ts";

/** How long typing must pause before the code is run and written into the address. */
const PAUSE_MS = 200;

interface Shown {
  readonly code: string;
  /** The code as it was when typing last paused. */
  readonly settled: string;
  /** The browser refused to store the last edit. */
  readonly unsaved?: boolean;
  readonly linkError?: CodeLinkError | undefined;
}

const opened = (code: string): Shown => ({ code, settled: code });

function openLink(link: string, fallback: string): Shown {
  try {
    return opened(decodeCode(link));
  } catch (error) {
    if (!(error instanceof CodeLinkError)) throw error;
    return { ...opened(fallback), linkError: error };
  }
}

function openAddress(draft: string, original: string): Shown {
  const link = linkInAddress();
  // While the user types, the address lags behind the draft, so after a reload the draft is the newer.
  if (addressMirrorsDraft() && !isStepping()) return opened(draft);
  if (link !== null) return openLink(link, draft);
  // A schedule's link that carries no code was made on the original.
  return opened(isStepping() ? original : draft);
}

/** The code on screen, kept in step with the stored draft and with the address. */
export function useDraft(key: string, original: string) {
  const storedDraft = () => drafts.get().code[key] ?? original;
  const draft = useStore(drafts).code[key] ?? original;
  const link = useLocationProperty(linkInAddress);
  const [shown, setShown] = useState(() => openAddress(draft, original));
  const [opening, reopen] = useReducer((count: number) => count + 1, 0);
  const { code, settled, unsaved = false, linkError } = shown;
  const stored = code === draft && !unsaved;

  /** The code that the address was last known to hold. Its schedule, if any, belongs to that code. */
  const addressed = useRef({ code, link });

  function address(text: string, patch: QueryPatch, replace: boolean) {
    const stale = text !== addressed.current.code && { steps: undefined };
    const borrowed = text !== storedDraft() || unsaved;
    addressed.current = {
      code: text,
      link: writeAddress(text, { borrowed }, { ...stale, ...patch }, replace),
    };
  }

  /** Brings the address up to date without waiting for a pause. */
  function settle() {
    setShown((before) => ({ ...before, settled: before.code, linkError: undefined }));
    address(code, {}, true);
  }

  const onLink = useEffectEvent((next: string | null) => {
    if (next === null || next === addressed.current.link) return;
    const arrived = openLink(next, code);
    addressed.current = { code: arrived.code, link: next };
    setShown(arrived);
    reopen();
  });
  useLayoutEffect(() => onLink(link), [link]);

  // A damaged link stays in the address until the first edit, so that the user can see what arrived.
  const onPause = useEffectEvent(() => linkError || settle());
  // biome-ignore lint/correctness/useExhaustiveDependencies: each of these changes what the address must say
  useEffect(() => {
    if (link === null) onPause();
    const timer = setTimeout(onPause, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [code, stored, link === null]);

  return {
    code,
    settled,
    /** Changes when other code is opened. The editor then starts afresh, so that Undo cannot lead into the code before. */
    opening,
    unsaved,
    linkError,
    /** There is a draft, and the code on screen is not it. */
    borrowed: code !== draft && draft !== original,
    settle,

    /** `before` is the text that was edited, which a render may not have caught up with. */
    edit(edited: string, before = code) {
      const mayStore = [before, original].includes(storedDraft());
      setShown({
        ...shown,
        code: edited,
        unsaved: mayStore && !saveDraft(key, edited),
        linkError: undefined,
      });
    },
    keepBorrowed: () => setShown({ ...shown, unsaved: !saveDraft(key, code) }),
    /** Adds an entry to the history, so that Back returns to the borrowed code. */
    backToOwn() {
      settle();
      address(storedDraft(), {}, false);
      setShown(opened(storedDraft()));
      reopen();
    },
    /** Changes the query. */
    go(patch: QueryPatch, replace = false) {
      if (code !== addressed.current.code) settle();
      if (replace) paceAddress(() => address(code, patch, true));
      else address(code, patch, false);
    },
  };
}

export type Drafting = ReturnType<typeof useDraft>;
