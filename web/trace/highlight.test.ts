import { expect, test } from "vitest";
import { highlight } from "./highlight.ts";

const coloured = (line) =>
  line
    .filter(({ kind }) => !["space", "sign", "identifier"].includes(kind))
    .map(({ kind, text }) => `${kind} ${text}`);

test("TypeScript and the Lua inside it are both coloured", () => {
  const [first, second] = highlight('const A = `\n  local n = redis.call("GET", KEYS[1]) -- read\n`;');
  expect(coloured(first)).toEqual(["keyword const", "class A", "string `"]);
  expect(coloured(second)).toEqual([
    "keyword local",
    "property call",
    'string "GET"',
    "class KEYS",
    "class 1",
    "comment -- read",
  ]);
});

test("no text is lost, whatever the line endings", () => {
  const lines = ["/* a", "b */ get('http://x', \"open", "", "n--; // done"];
  expect(highlight(lines.join("\r\n")).map((spans) => spans.map(({ text }) => text).join(""))).toEqual(lines);
});
