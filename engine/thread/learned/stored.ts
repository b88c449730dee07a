/** A learned program inside a trace, so that it can be stepped where the real one cannot run. */
import { InputError } from "../../scenario/errors.ts";
import type { Runnable } from "../../scenario/host.ts";
import type { Learned } from "../../trace/learned.ts";
import type { Trace } from "../../trace/trace.ts";
import type { Program } from "../program.ts";
import { describedScenario } from "./described.ts";
import { learnedProgram } from "./learned-program.ts";
import { emptyNode, type LearnedNode, nodeAt, nodesOf, UNLEARNED } from "./tree.ts";

export function flattened(roots: readonly LearnedNode[], faults: Learned["faults"]): Learned {
  const all = roots.flatMap(nodesOf);
  const numbers = new Map(all.map((node, number) => [node, number]));
  const numberOf = (node: LearnedNode) => numbers.get(node) ?? 0;
  const nodes = all.map(({ next, ...node }) => ({
    ...node,
    next: Object.entries(next).map(([key, child]): [string, number] => [key, numberOf(child)]),
  }));
  return { faults, roots: roots.map(numberOf), nodes };
}

function treesOf({ roots, nodes }: Learned): (LearnedNode | undefined)[] {
  const built: LearnedNode[] = [];
  // Going backwards, a node can only find those after it, so no file can make a tree with a cycle.
  for (const [number, { next, ...node }] of [...nodes.entries()].reverse()) {
    const children = next.flatMap(([key, child]) => (built[child] ? [[key, built[child]]] : []));
    built[number] = { ...node, next: Object.fromEntries(children) };
  }
  return roots.map((root) => built[root]);
}

/** A thread that is told something that the real program never was ends with `UNLEARNED`, and no such run is judged. */
export function storedProgram(
  { subject, setup }: Pick<Trace, "subject" | "setup">,
  drainMicrotasks: () => Promise<unknown>,
): Program {
  const { origin, locks } = subject;
  if (origin.kind !== "program" || !origin.learned)
    throw new InputError("This trace has no learned program.");
  const { name, launched: threads, outcome, expect, learned } = origin;
  const described = describedScenario(name, {
    threads,
    outcome,
    expect,
    locks,
    setup: setup.map(({ command }) => command),
  });
  const scenario: Runnable = {
    subject: described.subject,
    open: (host) => (role) => {
      if ("results" in role && role.results.some(({ value }) => value === UNLEARNED))
        host.refuse("That order gives a thread replies that the real program was never given.");
      return described.open(host)(role);
    },
  };
  const trees = treesOf(learned);
  const unlearned: LearnedNode = { ...emptyNode(), result: { status: "returned", value: UNLEARNED } };
  return learnedProgram(scenario, drainMicrotasks, {
    sleeps: false,
    usesId: trees.length > 1,
    nodeAt: async (id, path) => nodeAt(trees[id], path) ?? unlearned,
  });
}
