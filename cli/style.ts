import picocolors from "picocolors";
import type { Verdict } from "../engine/trace/trace.ts";

export type Colours = ReturnType<typeof picocolors.createColors>;

export const PLAIN: Colours = picocolors.createColors(false);

/** Colours for a terminal, or where FORCE_COLOR asks for them; never with NO_COLOR. */
export function terminalColours(): Colours {
  const { NO_COLOR, FORCE_COLOR = "0" } = process.env;
  return picocolors.createColors(!NO_COLOR && (FORCE_COLOR !== "0" || process.stdout.isTTY === true));
}

const THREAD_COLOURS = ["cyan", "magenta", "yellow", "blue", "green"] as const;

export function inThreadColour(colours: Colours, thread: number, text: string): string {
  return colours[THREAD_COLOURS[thread % THREAD_COLOURS.length] ?? "cyan"](text);
}

export function verdictLabel(colours: Colours, verdict: Verdict): string {
  const labels = {
    holds: colours.green("✓ holds"),
    broken: colours.red("✕ broken"),
    incomplete: colours.yellow("? incomplete"),
  };
  return colours.bold(labels[verdict]);
}

/** Text from a scenario or a trace file must not be able to drive the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
}

/** Adds thousands separators. `toLocaleString` is avoided because its first call takes longer than most searches. */
export function grouped(count: number | string): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}
