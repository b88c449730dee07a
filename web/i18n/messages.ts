import { useMemo } from "react";
import {
  type Catalog,
  LANGUAGES,
  type Language,
  type Translate,
  translator,
} from "../../engine/text/catalog.ts";
import { preferences } from "../storage/preferences.ts";
import { useStore } from "../storage/store.ts";

function browserLanguage(): Language {
  const wanted = navigator.languages.map((tag) => LANGUAGES.find((language) => tag.startsWith(language)));
  return wanted.find((language) => language !== undefined) ?? "en";
}

export function useLanguage(): Language {
  return useStore(preferences).language ?? browserLanguage();
}

export function useMessages<Key extends string>(catalog: Catalog<Key>): Translate<Key> {
  const language = useLanguage();
  return useMemo(() => translator(catalog, language), [catalog, language]);
}
