import { useEffect, useEffectEvent, useState } from "react";
import { useLocation } from "wouter";
import { encodeCode } from "./code-link.ts";
import type { Drafting, Entry } from "./use-draft.ts";

export type Go = (patch: Record<string, string | undefined>, replace?: boolean) => void;

/** Keeps the edited code in the address, and returns the way to change the rest of it. */
export function useEditorAddress({ settled: code, borrowed, linkError }: Drafting, original: string): Go {
  const [, navigate] = useLocation();
  function go(patch: Record<string, string | undefined>, replace = false) {
    const next = new URLSearchParams(location.search);
    for (const [name, value] of Object.entries(patch))
      value === undefined ? next.delete(name) : next.set(name, value);
    const fragment = code === original ? "" : `#code=${encodeCode(code)}`;
    navigate(`/playground?${next}${fragment}`, { replace, state: { borrowed } satisfies Entry });
  }
  const [opened] = useState(code);
  const onCode = useEffectEvent((text: string, _borrowed: boolean) => {
    if (!linkError) go(text === opened ? {} : { steps: undefined }, true);
  });
  useEffect(() => onCode(code, borrowed), [code, borrowed]);

  return go;
}
