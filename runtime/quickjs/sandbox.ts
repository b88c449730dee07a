import variant from "@jitl/quickjs-wasmfile-release-sync";
import { newQuickJSWASMModuleFromVariant, newVariant } from "quickjs-emscripten-core";
import { messageOf, RefusedError } from "../../engine/scenario/errors.ts";
import { BUSY_LINE, COUNT_TURNS, markLoopsAndThrows, STOP_COUNTING } from "./error-lines.ts";
import type { Order } from "./guest/main.ts";
import guest from "./guest/main.ts?guest";
import { FILE_NAME, withLine } from "./module.ts";

const PAGES_PER_MB = 16;
const MEMORY_MB = 128;
/** About 600 calls. A worker's own stack in Chromium ends a little past 700, and its error has no line. */
const STACK_BYTES = 120_000;
/** QuickJS asks whether to stop every 10,000 jumps and calls. Counting those gives every machine the same limit. */
const MAX_POLLS = 1000;
const COUNT_FROM_POLL = 900;

/** Sends a request into QuickJS, runs the microtasks that it starts, and returns the answer. */
export type Sandbox = (order: Order) => string | undefined;

/** A QuickJS of its own for one compiled module. It is given no function of ours, so it can reach nothing. */
export async function openSandbox(module: string): Promise<Sandbox> {
  let failure: string | undefined;
  const wasmMemory = new WebAssembly.Memory({
    initial: 16 * PAGES_PER_MB,
    maximum: MEMORY_MB * PAGES_PER_MB,
  });
  // The code could catch QuickJS's own out-of-memory error, and go on with a different result.
  wasmMemory.grow = (pages) => {
    try {
      return WebAssembly.Memory.prototype.grow.call(wasmMemory, pages);
    } catch (error) {
      failure ??= `The code was stopped: it used more than ${MEMORY_MB} MB of memory.`;
      throw error;
    }
  };
  const runtime = (await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory }))).newRuntime();
  const context = runtime.newContext();
  let polls = 0;
  runtime.setMaxStackSize(STACK_BYTES);

  let inspecting = false;
  let line: number | undefined;
  /** Evaluates a script of ours while the code is interrupted. */
  function inspect(script: string): number {
    inspecting = true;
    const result = context.evalCode(script, "racelab");
    inspecting = false;
    const value = result.error ? Number.NaN : context.getNumber(result.value);
    result.dispose();
    return value;
  }

  runtime.setInterruptHandler(() => {
    if (inspecting) return false;
    if (++polls === COUNT_FROM_POLL) inspect(COUNT_TURNS);
    if (polls > MAX_POLLS)
      failure ??= "The code was stopped: it ran on without waiting for Redis or a timer. Is a loop endless?";
    if (failure !== undefined) line ??= inspect(BUSY_LINE);
    return failure !== undefined;
  });

  /** After a failure the sandbox may be in any state, so it is not used again. */
  function guarded<T>(work: () => T): T {
    polls = 0;
    try {
      const result = failure === undefined ? work() : undefined;
      if (failure === undefined && polls >= COUNT_FROM_POLL) inspect(STOP_COUNTING);
      if (failure === undefined) return result as T;
    } catch (error) {
      failure ??= `The code was stopped: ${messageOf(error)}`;
    }
    throw new RefusedError(withLine(failure, line));
  }

  const obey = guarded(() => {
    const open = context.unwrapResult(context.evalCode(`(() => {${guest}\nreturn guest.open})()`, "racelab"));
    const compiled = context.unwrapResult(context.evalCode(markLoopsAndThrows(module), FILE_NAME));
    return context.unwrapResult(context.callFunction(open, context.undefined, compiled));
  });
  return (order) =>
    guarded(() => {
      const text = context.newString(JSON.stringify(order));
      const answer = text.consume(() =>
        context.unwrapResult(context.callFunction(obey, context.undefined, text)),
      );
      context.unwrapResult(runtime.executePendingJobs());
      return answer.consume(() => (order.kind === "view" ? context.getString(answer) : undefined));
    });
}
