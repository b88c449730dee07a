import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import { COMMANDS } from "../../../engine/redis/commands/table.ts";
import type { Scenario, ThreadContext } from "../../../engine/scenario/scenario.ts";
import * as kit from "../../../lessons/kit/index.ts";
import { looksLikeLua } from "../../trace/highlight.ts";

/** The keys are typed by the API, so the type checker notices a member that has no entry. */
const CONTEXT: Record<keyof ThreadContext | "results", string> = {
  redis: ": Redis",
  nodes: ": Redis[]",
  threads: ": number",
  params: ": { [name]: number }",
  shared: ": { [method]: (…) => Promise }",
  id: ": number",
  results: ": { status, value }[]",
  token: "(): string",
  now: "(): number",
  sleep: "(ms)",
  work: "(ms)",
  retry: "(attempt, { timeout })",
  after: "(ms, task): cancel",
  every: "(ms, task): stop",
  holding: "(lock, section)",
  waiting: "(lock, wait)",
};

const FIELDS: Record<Exclude<keyof Scenario, keyof ThreadContext>, string> = {
  locks: ": string[]",
  opaqueTokens: ": boolean",
  oneProcess: ": boolean",
  startAfter: ": number",
  judgedBy: ": Property[]",
  ledger: "(params)",
  setup: "({ redis })",
  thread: "({ redis, … })",
  outcome: "({ redis, results })",
  check: "({ redis, results })",
};

const described = (members: Record<string, string>): Completion[] =>
  Object.entries(members).map(([label, detail]) => ({
    label,
    detail,
    type: detail.startsWith("(") ? "method" : "property",
  }));
const named = (labels: Iterable<string>, type: string): Completion[] =>
  [...new Set(labels)].map((label) => ({ label, type }));

const commands = [...COMMANDS.keys()].map((name) => name.replace(/ .*/, ""));
const OF_CLIENT = named(
  [...commands.map((name) => name.toLowerCase()), "pipeline", "duplicate", "disconnect", "on"],
  "method",
);
const OF_LUA_REDIS = named(["call", "pcall", "error_reply", "status_reply", "sha1hex"], "method");
const IN_LUA = named(
  ["redis", "KEYS", "ARGV", "tonumber", "tostring", "cjson", "local", "return", "then", "end"],
  "variable",
);
const ANYWHERE = [
  ...described(CONTEXT),
  ...described(FIELDS),
  ...named(["defineScenario", ...Object.keys(kit)], "function"),
];

function optionsAfter(before: string, within: string, lua: boolean): Completion[] | undefined {
  if (lua) {
    if (/\bp?call\(\s*["']$/.test(before)) return named(commands, "constant");
    return before.endsWith("redis.") ? OF_LUA_REDIS : IN_LUA;
  }
  if (/String|Comment/.test(within)) return undefined;
  if (/(\bredis|\bnode|\bnodes\[\w+\]|\b(multi|pipeline)\(\)(\.\w+\(.*\))*)\.$/.test(before))
    return OF_CLIENT;
  if (/\b(thread|context|ctx)\.$/.test(before)) return described(CONTEXT);
  return before.endsWith(".") ? undefined : ANYWHERE;
}

/** Completes the scenario API and the Redis commands that the model supports, in TypeScript and in Lua. */
export function completeScenario(context: CompletionContext): CompletionResult | null {
  const from = context.matchBefore(/\w*/)?.from ?? context.pos;
  const before = context.state.sliceDoc(context.state.doc.lineAt(from).from, from);
  if (from === context.pos && !context.explicit && !/[."']$/.test(before)) return null;
  const node = syntaxTree(context.state).resolve(from, -1);
  const lua = node.name === "TemplateString" && looksLikeLua(context.state.sliceDoc(node.from, node.to));
  const options = optionsAfter(before, node.name, lua);
  const opensString = /["']$/.test(before) && options?.[0]?.type !== "constant";
  return options && !opensString ? { from, options, validFor: /^\w*$/ } : null;
}
