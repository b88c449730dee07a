import { JUDGED_BY_DEFAULT, PROPERTIES } from "../trace/property.ts";
import type { Origin, Subject } from "../trace/trace.ts";
import { InputError } from "./errors.ts";
import type { Params, Scenario } from "./scenario.ts";

const MAX_THREADS = 1000;
const MAX_NODES = 9;
/** Ten years. */
const MAX_START_MS = 3650 * 86_400_000;

export interface Settings {
  readonly threads?: number | undefined;
  readonly params?: Params | undefined;
}

type Rule = readonly [wanted: string, accepts: (value: unknown) => boolean];

const aFunction: Rule = ["a function", (value) => typeof value === "function"];
const aBoolean: Rule = ["true or false", (value) => typeof value === "boolean"];
const whole = (least: number, most: number): Rule => [
  `a whole number from ${least} to ${most}`,
  (value) => Number.isInteger(value) && Number(value) >= least && Number(value) <= most,
];
const listOf = (wanted: string, accepts: (item: unknown) => boolean): Rule => [
  `a list of ${wanted}`,
  (value) => Array.isArray(value) && value.every(accepts),
];

/** Not a zod schema: this also runs inside the playground's sandbox, and on the CLI's shortest path. */
const FIELDS: Readonly<Record<keyof Scenario, Rule>> = {
  threads: whole(1, MAX_THREADS),
  params: ["an object of numbers, or a function", (value) => value === Object(value)],
  nodes: whole(0, MAX_NODES),
  locks: listOf("key names", (item) => typeof item === "string"),
  opaqueTokens: aBoolean,
  oneProcess: aBoolean,
  startAfter: whole(0, MAX_START_MS),
  judgedBy: [
    `a list of one or more of ${PROPERTIES.join(", ")}`,
    (value) => Array.isArray(value) && value.length > 0 && value.every((item) => PROPERTIES.includes(item)),
  ],
  ledger: aFunction,
  shared: aFunction,
  setup: aFunction,
  thread: aFunction,
  outcome: aFunction,
  check: aFunction,
};

function demand(field: string, value: unknown, [wanted, accepts]: Rule): void {
  if (!accepts(value)) throw new InputError(`"${field}" must be ${wanted}.`);
}

/** Unknown fields are refused: a misspelt `check` would otherwise pass every schedule. */
export function assertScenario(scenario: unknown): asserts scenario is Scenario {
  if (typeof scenario !== "object" || scenario === null) {
    throw new InputError('The default export must be a scenario: an object with a "thread" function.');
  }
  demand("thread", Reflect.get(scenario, "thread"), aFunction);
  for (const [field, value] of Object.entries(scenario)) {
    if (!Object.hasOwn(FIELDS, field)) {
      throw new InputError(
        `A scenario has no field "${field}". Its fields are ${Object.keys(FIELDS).join(", ")}.`,
      );
    }
    if (value !== undefined) demand(field, value, FIELDS[field as keyof Scenario]);
  }
}

/** Checks a scenario, and fixes its thread count and parameters. */
export function resolveSubject(scenario: unknown, origin: Origin, settings: Settings = {}): Subject {
  assertScenario(scenario);
  const threads = settings.threads ?? scenario.threads ?? 2;
  demand("threads", threads, FIELDS.threads);
  const defaults = (typeof scenario.params === "function" ? scenario.params(threads) : scenario.params) ?? {};
  const params = { ...defaults, ...settings.params };
  for (const [name, value] of Object.entries(params)) {
    if (!Object.hasOwn(defaults, name)) {
      const known = Object.keys(defaults).join(", ") || "none";
      throw new InputError(`This scenario has no parameter "${name}". It has: ${known}.`);
    }
    demand(name, value, ["a number", Number.isFinite]);
  }
  const { check, shared, oneProcess } = scenario;
  if (oneProcess && scenario.judgedBy?.includes("serial"))
    throw new InputError('"serial" compares separate processes. With "oneProcess", write a "check".');
  const byDefault = check || oneProcess ? JUDGED_BY_DEFAULT : [...JUDGED_BY_DEFAULT, "serial" as const];
  const judgedBy = (scenario.judgedBy ?? byDefault).filter((one) => one !== "check" || check);
  if (judgedBy.length === 0) throw new InputError('The scenario is judged only by "check", and has none.');
  return {
    origin,
    threads,
    params,
    nodes: scenario.nodes ?? 0,
    locks: scenario.locks ?? [],
    judgedBy,
    // The search renames tokens in Redis and in threads, but cannot reach those in a process's memory.
    opaqueTokens: !!scenario.opaqueTokens && !shared && !oneProcess,
    ...(shared && { shared: true }),
    ...(oneProcess !== undefined && { oneProcess }),
    ...(scenario.startAfter !== undefined && { startAfter: scenario.startAfter }),
    ...(scenario.ledger && { ledger: scenario.ledger(params) }),
  };
}
