import { IntlMessageFormat } from "intl-messageformat";
import { expect, test } from "vitest";

const english = import.meta.glob("../**/messages.en.ts", { eager: true, import: "en" });
const chinese = import.meta.glob("../**/messages.zh.ts", { eager: true, import: "zh" });

const LITERAL = 0;

function argumentsIn(parts) {
  return parts.flatMap((part) => [
    ...(part.type === LITERAL || !part.value ? [] : [part.value]),
    ...Object.values(part.options ?? {}).flatMap((option) => argumentsIn(option.value)),
  ]);
}

const argumentsOf = (message) =>
  argumentsIn(new IntlMessageFormat(message, "en", {}, { ignoreTag: true }).getAst());

test.each(Object.keys(english))("%s parses, and its translation needs no other values", (path) => {
  const translation = chinese[path.replace(".en.", ".zh.")];
  for (const [key, message] of Object.entries(english[path])) {
    expect(argumentsOf(message), key).toEqual(expect.arrayContaining(argumentsOf(translation[key])));
  }
});

test("no English message can say “1 threads”", () => {
  const messages = Object.values(english).flatMap(Object.values);
  expect(messages.filter((message) => /\{threads(, number)?\} threads\b/.test(message))).toEqual([]);
});
