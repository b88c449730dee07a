import { useCallback, useMemo } from "react";
import { navigate, useSearch } from "wouter/use-browser-location";
import { paceAddress } from "../app/paced-address.ts";
import { type Address, readAddress, writeAddress } from "./address.ts";
import { type ChangeSelection, patched } from "./selection.ts";

/** Keeps a selection in the page's address, so that back, forward, reload and links all work. */
export function useAddress(ownLesson: string): Address & { readonly change: ChangeSelection } {
  const search = useSearch();
  const address = useMemo(() => readAddress(search, ownLesson), [search, ownLesson]);
  const change = useCallback<ChangeSelection>(
    (patch, { replace = false } = {}) => {
      const write = () => {
        const next = writeAddress(
          patched(readAddress(location.search, ownLesson).selection, patch),
          ownLesson,
        );
        if (next !== location.search) navigate(location.pathname + next, { replace });
      };
      if (replace) paceAddress(write);
      else write();
    },
    [ownLesson],
  );
  return { ...address, change };
}
