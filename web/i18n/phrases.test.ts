import { readdirSync, readFileSync } from "node:fs";
import { parse } from "acorn";
import { full } from "acorn-walk";
import { transformSync } from "esbuild";
import { expect, test } from "vitest";
import { phrasebook } from "../../engine/text/phrasebook.ts";
import { phrases } from "./phrases.zh.ts";

/** The code whose errors can reach the page. */
const FOLDERS = [
  "engine",
  "runtime/globals",
  "runtime/quickjs",
  "live/race",
  "live/replay",
  "live/runner",
  "server/app",
];
/** Tests and message files, and the texts with which the model speaks as Redis does. */
const LEFT_OUT = /\.test\.|\.d\.ts|fixtures|\.(en|zh)\.ts|^engine\/redis\/(commands|lua|resp)\//;

function nodesIn(folders, wanted) {
  const files = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`),
  );
  const nodes = [];
  for (const file of files.filter(wanted)) {
    const { code } = transformSync(readFileSync(file, "utf8"), { loader: "ts" });
    full(parse(code, { ecmaVersion: "latest", sourceType: "module" }), (node) => nodes.push(node));
  }
  return nodes;
}

/** The strings that an expression can give, with `{}` for each value that is put into one. */
function textsOf(node) {
  if (node?.type === "TemplateLiteral") return [node.quasis.map(({ value }) => value.cooked).join("{}")];
  if (node?.type === "ConditionalExpression") return [node.consequent, node.alternate].flatMap(textsOf);
  return typeof node?.value === "string" ? [node.value] : [];
}

const translate = phrasebook(phrases);
const untranslated = (texts) => [...new Set(texts.filter((text) => translate(text) === text))];

const isSentence = (text) =>
  /^[A-Z"{].* \S+ .*[a-z"})][.?](?: \{\})?$/.test(text) && !/^[A-Z]{3,} /.test(text);

test("every sentence that the engine can show in the page has a translation", () => {
  const sources = nodesIn(FOLDERS, (file) => file.endsWith(".ts") && !LEFT_OUT.test(file));
  const sentences = sources.flatMap(textsOf).filter(isSentence);
  expect(sentences.length).toBeGreaterThan(30);
  expect(untranslated(sentences)).toEqual([]);
});

test("every result that a lesson's thread returns has a translation", () => {
  const threads = nodesIn(["lessons"], (file) => file.endsWith(".scenario.ts")).filter(
    ({ type, key }) => type === "Property" && key.name === "thread",
  );
  const results = [];
  for (const thread of threads)
    full(thread.value, (node) => node.type === "ReturnStatement" && results.push(...textsOf(node.argument)));
  expect(results).toContain("paid");
  expect(untranslated(results)).toEqual([]);
});

test("every translation uses each value of its phrase", () => {
  for (const [english, chinese] of Object.entries(phrases)) {
    const used = new Set([...chinese.matchAll(/\{\+?(\d)\}/g)].map(([, number]) => number));
    expect(used.size, english).toBe(english.split("{}").length - 1);
  }
});
