import { IntlMessageFormat } from "intl-messageformat";

export const LANGUAGES = ["en", "zh"] as const;

export type Language = (typeof LANGUAGES)[number];

/** The type of a translation: the same keys as the English messages, so none can be missing. */
export type Translation<English> = { readonly [Key in keyof English]: string };

/** ICU messages in every language. */
export type Catalog<Key extends string> = Readonly<Record<Language, Readonly<Record<Key, string>>>>;

export type Translate<Key extends string> = (
  key: Key,
  values?: Readonly<Record<string, string | number>>,
) => string;

const compiled: Record<Language, Map<string, IntlMessageFormat>> = { en: new Map(), zh: new Map() };

export function translator<Key extends string>(catalog: Catalog<Key>, language: Language): Translate<Key> {
  return (key, values) => {
    const message = catalog[language][key];
    const format =
      compiled[language].get(message) ?? new IntlMessageFormat(message, language, {}, { ignoreTag: true });
    compiled[language].set(message, format);
    return String(format.format(values));
  };
}
