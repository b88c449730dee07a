import type { Program } from "../../engine/thread/program.ts";
import { virtualProgram } from "../../engine/thread/virtual-program.ts";
import { loadRunnable } from "../../lessons/catalog.ts";
import { nextTask } from "./next-task.ts";
import type { ProgramSource } from "./source.ts";

/** Runs in the worker. Each kind of source imports what only it needs. */
export async function loadProgram(source: ProgramSource): Promise<Program> {
  switch (source.kind) {
    case "lesson":
      return virtualProgram(await loadRunnable(source.lesson, source.variant, source), nextTask);
    case "learned":
      return (await import("../../engine/thread/learned/stored.ts")).storedProgram(source, nextTask);
    case "code":
      return (await import("../playground/load-code.ts")).loadCode(source, nextTask);
  }
}
