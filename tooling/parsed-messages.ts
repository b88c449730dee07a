import { parse } from "acorn";
import { simple } from "acorn-walk";
import { IntlMessageFormat } from "intl-messageformat";
import MagicString from "magic-string";
import type { Plugin } from "vite";

const PARSER = "@formatjs/icu-messageformat-parser";

/** The fields of a parsed message that formatting does not read. */
const UNUSED = new Set(["location", "tokens"]);

function parsed(message: string): string {
  const tree = new IntlMessageFormat(message, "en", {}, { ignoreTag: true }).getAst();
  return JSON.stringify(tree, (key, value) => (UNUSED.has(key) || value === null ? undefined : value));
}

/**
 * Parses the ICU messages in `messages.en.ts` and `messages.zh.ts` files as the page is built, so that its first
 * load need not carry the parser. The page can then format no message that comes from anywhere else.
 */
export function parsedMessages(): Plugin {
  return {
    name: "racelab-parsed-messages",
    apply: "build",
    resolveId: {
      order: "pre",
      filter: { id: new RegExp(`^${PARSER}$`) },
      handler(_, importer) {
        return this.resolve(`${PARSER}/no-parser.js`, importer);
      },
    },
    transform: {
      filter: { id: /\/messages\.(en|zh)\.ts$/ },
      handler(source) {
        const code = new MagicString(source);
        simple(parse(source, { ecmaVersion: "latest", sourceType: "module" }), {
          Property: ({ value }) => {
            if (value.type !== "Literal" || typeof value.value !== "string")
              this.error("A message must be a plain string.", value.start);
            code.overwrite(value.start, value.end, parsed(value.value));
          },
        });
        return { code: code.toString(), map: null };
      },
    },
  };
}
