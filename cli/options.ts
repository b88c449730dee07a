/** Turns the text of an option into its value. Commander adds the option's name to each complaint. */
import { isIP } from "node:net";
import { InvalidArgumentError } from "commander";
import type { Params } from "../engine/scenario/scenario.ts";
import { FAULTS, type Fault, type FaultBudget, isFault, MAX_FAULTS } from "../engine/schedule/faults.ts";

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (/^\d+$/.test(text) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

export function seconds(text: string): number {
  if (/^\d{1,9}(\.\d{1,3})?$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a number of seconds, such as 30 or 0.25.");
}

export function addParam(text: string, params: Params = {}): Params {
  const [, name, value] = /^([^=]+)=(\S+)$/.exec(text) ?? [];
  if (name && Number.isFinite(Number(value))) return { ...params, [name]: Number(value) };
  throw new InvalidArgumentError("Give a name and a number, such as lease=500.");
}

export function addFaults(text: string, earlier: FaultBudget = {}): FaultBudget {
  const budget: Partial<Record<Fault, number>> = { ...earlier };
  for (const part of text === "none" ? [] : text.split(",")) {
    const [, kind = "", count = "1"] = /^([^=]*)(?:=(.*))?$/.exec(part.trim()) ?? [];
    if (!isFault(kind))
      throw new InvalidArgumentError(`"${kind}" is not a fault. Give none, or some of ${FAULTS.join(", ")}.`);
    if (kind in budget) throw new InvalidArgumentError(`"${kind}" is given twice.`);
    budget[kind] = wholeNumber(0, MAX_FAULTS)(count);
  }
  return budget;
}

export function addresses(text: string): string {
  const isRange = (part: string) => isIP(part.trim().replace(/\/\d+$/, "")) !== 0;
  if (text.split(",").every(isRange)) return text;
  throw new InvalidArgumentError("Give IP addresses or ranges, such as 127.0.0.1,10.0.0.0/8.");
}

export function webUrl(text: string): URL {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && url.pathname === "/") return url;
  throw new InvalidArgumentError("Give a URL without a path, such as https://racelab.example.");
}
