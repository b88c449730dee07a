/** `npm run bench [topic…]`: each benchmark in a process of its own, so that none warms or burdens another. */
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { cpus } from "node:os";

const SUFFIX = ".bench.ts";
const topics = readdirSync("bench")
  .filter((name) => name.endsWith(SUFFIX))
  .map((name) => name.slice(0, -SUFFIX.length));
const asked = process.argv.slice(2);
const unknown = asked.find((topic) => !topics.includes(topic));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". The topics are: ${topics.join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const topic of asked.length > 0 ? asked : topics) {
  console.log(`\n== ${topic}`);
  const { status } = spawnSync(process.execPath, ["--import", "tsx", `bench/${topic}${SUFFIX}`], {
    stdio: "inherit",
  });
  if (status !== 0) process.exitCode = 1;
}
