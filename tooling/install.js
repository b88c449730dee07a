// Plain JavaScript, because it runs before anything is installed.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json")) {
  console.log("Installing dependencies…");
  const command = "npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error";
  process.exitCode = spawnSync(command, { shell: true, stdio: "inherit" }).status ?? 1;
}
