import { readdirSync, readFileSync } from "node:fs";
import { parse } from "acorn";
import { full } from "acorn-walk";
import { transformSync } from "esbuild";
import { expect, test } from "vitest";
import { phrasebook } from "../../engine/text/phrasebook.ts";
import { phrases } from "./phrases.zh.ts";

/** The code whose errors can reach the page. */
const FOLDERS = ["engine", "runtime/globals", "runtime/quickjs", "live/race", "live/replay", "live/runner", "server/app"];
/** Tests and message files, and the texts with which the model speaks as Redis does. */
const LEFT_OUT = /\.test\.|\.d\.ts|fixtures|\.(en|zh)\.ts|^engine\/redis\/(commands|lua|resp)\//;

/** Every string in the source, with `{}` for each value that is put into it. */
const literals = FOLDERS.flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
  .filter((file) => file.endsWith(".ts") && !LEFT_OUT.test(file))
  .flatMap((file) => {
    const found = [];
    const { code } = transformSync(readFileSync(file, "utf8"), { loader: "ts" });
    full(parse(code, { ecmaVersion: "latest", sourceType: "module" }), (node) => {
      if (node.type === "TemplateLiteral") found.push(node.quasis.map(({ value }) => value.cooked).join("{}"));
      else if (node.type === "Literal" && typeof node.value === "string") found.push(node.value);
    });
    return found;
  });

const isSentence = (text) => /^[A-Z"{].* \S+ .*[a-z"})][.?](?: \{\})?$/.test(text) && !/^[A-Z]{3,} /.test(text);

test("every sentence that the engine can show in the page has a translation", () => {
  const sentences = literals.filter(isSentence);
  expect(sentences.length).toBeGreaterThan(30);
  const translate = phrasebook(phrases);
  expect([...new Set(sentences.filter((text) => !Object.hasOwn(phrases, text) && translate(text) === text))]).toEqual([]);
});

test("every translation uses each value of its phrase", () => {
  for (const [english, chinese] of Object.entries(phrases)) {
    const used = new Set([...chinese.matchAll(/\{\+?(\d)\}/g)].map(([, number]) => number));
    expect(used.size, english).toBe(english.split("{}").length - 1);
  }
});
