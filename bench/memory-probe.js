/** Preloaded into a server that is measured. On SIGUSR2 it collects garbage, and writes down what is left. */
import { renameSync, writeFileSync } from "node:fs";

process.on("SIGUSR2", () => {
  globalThis.gc();
  writeFileSync(`${process.env.MEMORY_FILE}.part`, JSON.stringify(process.memoryUsage()));
  renameSync(`${process.env.MEMORY_FILE}.part`, process.env.MEMORY_FILE);
});
