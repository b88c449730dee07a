/** These tests read the build, so run `npm run build` first. */
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { parse } from "acorn";
import { simple } from "acorn-walk";
import { expect, test } from "vitest";
import { bin, dependencies, exports } from "../package.json";

const packed = JSON.parse(
  execSync("npm pack --dry-run --json --ignore-scripts", { stdio: "pipe" }),
)[0].files.map(({ path }) => path);

function packagesImportedBy(path) {
  const found = [];
  const note = ({ source }) => found.push(source?.value);
  const tree = parse(readFileSync(path, "utf8"), { ecmaVersion: "latest", sourceType: "module" });
  simple(tree, { ImportDeclaration: note, ImportExpression: note, ExportNamedDeclaration: note });
  return found
    .filter((name) => name && !name.startsWith(".") && !isBuiltin(name))
    .map((name) => /^(@[^/]+\/)?[^/]+/.exec(name)[0]);
}

test("the package holds the command, the page and every export", () => {
  const exported = JSON.stringify(exports).match(/dist\/[^"]+/g);
  expect(packed).toEqual(
    expect.arrayContaining([bin.racelab, "dist/web/index.html", "LICENSE", ...exported]),
  );
});

test("it depends on the packages that its code and its types import, and on no others", () => {
  const imported = new Set(
    packed.filter((path) => /^dist\/node\/[^/]+\.js$/.test(path)).flatMap(packagesImportedBy),
  );
  expect([...imported, "zod"].sort()).toEqual(Object.keys(dependencies));
});
