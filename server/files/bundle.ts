import { readFile } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type BuildFailure, build, type Message, type Plugin } from "esbuild";
import { InputError } from "../../engine/scenario/errors.ts";
import { markCalls } from "../../engine/scenario/mark-calls.ts";
import type { Entry } from "./job.ts";
import { exportsOf, isProvided } from "./sandbox/modules.ts";
import { SourceLines } from "./source-lines.ts";

export interface Bundle {
  /** The body of an async function of `require` and `DELIVER`, which it calls with the file's exports. */
  readonly code: string;
  readonly lines: SourceLines;
  /** Packages that the code tries to require, inside a `try`, and that are not installed. */
  readonly absent: ReadonlySet<string>;
}

export const DELIVER = "__racelabDeliver";
/** Stands for a module's `import.meta` until the source map can tell which module that is. */
const META = "__racelabMeta";
const ENTRY = "racelab:entry";

/** Leaves Node's modules, ioredis and our own to the run's `require`, but lets esbuild check the names imported. */
const providedModules: Plugin = {
  name: "provided-modules",
  setup(bundler) {
    bundler.onResolve({ filter: /^[^./]/ }, ({ path, kind }) => {
      if (!isProvided(path)) return undefined;
      return kind === "require-call" ? { path, external: true } : { path, namespace: "racelab" };
    });
    bundler.onLoad({ filter: /./, namespace: "racelab" }, ({ path }) => ({
      contents: [
        `const $module = require(${JSON.stringify(path)}), $read = (name) => $module[name];`,
        "export default $module;",
        ...exportsOf(path).map(
          (name) => `const $${name}$ = /* @__PURE__ */ $read("${name}"); export { $${name}$ as ${name} };`,
        ),
      ].join("\n"),
    }));
  },
};

function entryModule(path: string, contents: string): Plugin {
  return {
    name: "entry-module",
    setup(bundler) {
      bundler.onResolve({ filter: new RegExp(`^${ENTRY}$`) }, () => ({ path }));
      bundler.onLoad({ filter: /\.[cm]?[jt]s$/i }, (file) =>
        file.path === path ? { contents, loader: /ts$/i.test(path) ? "ts" : "js" } : undefined,
      );
    },
  };
}

function describe({ text, location }: Message, folder: string): string {
  if (!location) return text;
  const { file, line, column, lineText } = location;
  const excerpt =
    lineText.length < 200 ? `\n  ${lineText.replaceAll("\t", " ")}\n  ${" ".repeat(column)}^` : "";
  return `${resolve(folder, file)}:${line}: ${text}${excerpt.replace(/[^\P{Cc}\n]/gu, "?")}`;
}

/** Everything that a scenario imports, as one script in which the user's own calls mark their lines. */
export async function bundle({ path, text }: Entry): Promise<Bundle> {
  const folder = dirname(path);
  const contents = text ?? (await readFile(path, "utf8"));
  const { outputFiles, metafile } = await build({
    stdin: { contents: `import * as all from "${ENTRY}"; ${DELIVER}(all);`, resolveDir: folder },
    absWorkingDir: folder,
    outfile: "bundle.js",
    write: false,
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    supported: { "dynamic-import": false, hashbang: false },
    define: { "import.meta": META, __dirname: `${META}.dirname`, __filename: `${META}.filename` },
    loader: { ".lua": "text" },
    keepNames: true,
    legalComments: "none",
    sourcemap: "external",
    metafile: true,
    logLevel: "silent",
    plugins: [entryModule(path, contents), providedModules],
  }).catch((failure: Partial<BuildFailure>) => {
    const [first] = failure.errors ?? [];
    throw first ? new InputError(describe(first, folder)) : failure;
  });

  const [map, script] = outputFiles.map((file) => file.text);
  const lines = new SourceLines(folder, basename(path), JSON.parse(String(map)));
  const code = markCalls(String(script), ({ line, column }) => lines.placeAt(line, column))
    .split("\n")
    .map((line, index) =>
      line.replaceAll(META, (_, column: number) => {
        const filename = lines.fileAt(index + 1, column);
        return `(${JSON.stringify({ filename, dirname: dirname(filename), url: pathToFileURL(filename) })})`;
      }),
    )
    .join("\n");
  const external = Object.values(metafile.inputs).flatMap(({ imports }) =>
    imports.filter((one) => one.external),
  );
  return {
    code,
    lines,
    absent: new Set(external.map((one) => one.path).filter((name) => !isProvided(name))),
  };
}
