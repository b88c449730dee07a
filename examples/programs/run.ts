/** `npm run example -- NAME [repaired] [options]`: builds one of these programs, and gives it to Racelab. */
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { argumentsOf, build, folderOf, PROGRAM_EXAMPLES } from "./catalog.ts";

const CLI = fileURLToPath(new URL("../../dist/node/cli.js", import.meta.url));
const SPRING_PORT = Number(process.env.SERVER_PORT ?? 8080);

const [name, ...rest] = process.argv.slice(2);
const example = PROGRAM_EXAMPLES.find((one) => one.name === name);
if (!example) {
  console.error(`Name one of these examples: ${PROGRAM_EXAMPLES.map((one) => one.name).join(", ")}.`);
  process.exit(2);
}
const form = rest[0] === "repaired" ? "repaired" : "broken";
const words = argumentsOf(example, form, SPRING_PORT, rest[0] === form ? rest.slice(1) : rest);

console.error(`Building examples/programs/${example.project}.`);
build(example.project);
console.error(`racelab ${words.map((word) => (word.includes(" ") ? `"${word}"` : word)).join(" ")}\n`);
const { status } = spawnSync(process.execPath, [CLI, ...words], {
  cwd: folderOf(example.project),
  stdio: "inherit",
});
process.exitCode = status ?? 3;
