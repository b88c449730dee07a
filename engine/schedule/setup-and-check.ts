/** The start and the end of a run: `setup`, and then `outcome` and `check`. */
import { Database } from "../redis/database.ts";
import type { Role } from "../scenario/host.ts";
import { type Behaviours, pathTo } from "../thread/behaviour.ts";
import type { Program, ThreadRun } from "../thread/program.ts";
import { whenKnown } from "../thread/unknown-edge.ts";
import type { ThreadResult } from "../trace/event.ts";
import type { Ending, NodeExchange } from "../trace/trace.ts";
import { EPOCH } from "./epoch.ts";
import { LoneRunner } from "./lone-runner.ts";
import { at, type Memory, type RedisNode, type State } from "./state.ts";

/** The functions that are not threads draw their own random numbers. */
const identityOf = ({ subject }: Program) => ({ id: subject.threads, symbolicTokens: false });

async function runInNewProcess(program: Program, runner: LoneRunner, role: Role): Promise<unknown> {
  const process = program.spawn(role, identityOf(program));
  try {
    return await runner.run(process, role);
  } finally {
    process.dispose();
  }
}

/** Runs `setup` through its behaviour, so that the process can later be brought back to where it ended. */
async function runAndRemember(behaviours: Behaviours, runner: LoneRunner): Promise<Memory> {
  const role = { kind: "setup" } as const;
  const behaviour = behaviours.of(role, identityOf(behaviours.program));
  let treeNode = behaviour.root;
  const feed: ThreadRun["feed"] = async (input, now) => {
    const { to, reaction } = await whenKnown(() => behaviour.follow(treeNode, input, now));
    treeNode = to;
    return { snapshot: to.snapshot, reaction };
  };
  await runner.run({ feed }, role);
  return { treeNode, sessions: runner.sessions };
}

export async function setUp(
  behaviours: Behaviours,
  lag: number,
  date = 0,
): Promise<{ nodes: RedisNode[]; exchanges: NodeExchange[]; readClock: boolean }> {
  const { program } = behaviours;
  const fresh = (_: unknown, node: number): RedisNode => ({
    database: new Database(EPOCH + date),
    down: false,
    lag: node > 0 ? lag : 0,
    replicas: [],
  });
  const nodes = Array.from({ length: program.subject.nodes + 1 }, fresh);
  const runner = new LoneRunner(nodes);
  if (program.subject.shared || program.subject.oneProcess)
    nodes[0] = { ...at(nodes, 0), memory: await runAndRemember(behaviours, runner) };
  else await runInNewProcess(program, runner, { kind: "setup" });
  return { nodes, exchanges: runner.exchanges, readClock: runner.readClock };
}

/** Brings back the process whose memory `outcome` and `check` see, if the scenario has one. */
async function resumeProcess(program: Program, state: State, runner: LoneRunner) {
  const memory = at(state.world.nodes, 0).memory?.treeNode;
  if (!memory) return undefined;
  const { treeNode, result } = at(state.threads, 0);
  // A process that crashed or hangs has lost its memory, though the calls that it made on `shared` stand.
  const survived =
    program.subject.oneProcess && (result?.status === "returned" || result?.status === "threw");
  if (!survived) return memory.behaviour.rerun(pathTo(memory));
  const process = await treeNode.behaviour.rerun(pathTo(treeNode));
  for (const { input } of pathTo(memory))
    if (input.kind === "enter") await runner.run(process, input.role, true);
  return process;
}

export interface EndingRun {
  readonly ending: Ending;
  readonly readClock: boolean;
  /** `outcome` or `check` may depend on which thread had which result. */
  readonly readResults: boolean;
}

/** Runs `outcome` and `check` on a state in which the threads have ended with these results. */
export async function endingOf(
  program: Program,
  state: State,
  results: readonly ThreadResult[],
): Promise<EndingRun> {
  const runner = new LoneRunner(
    state.world.nodes.map((node) => ({ ...node, database: node.database.clone() })),
  );
  const process = await resumeProcess(program, state, runner);
  const run = (role: Role) =>
    process ? runner.run(process, role, true) : runInNewProcess(program, runner, role);
  try {
    const outcome = (await run({ kind: "outcome", results })) ?? null;
    const complaint = await run({ kind: "check", results });
    const { exchanges, readClock, readId } = runner;
    const ending = { results, exchanges, outcome, ...(typeof complaint === "string" && { complaint }) };
    return { ending, readClock, readResults: readId };
  } finally {
    process?.dispose();
  }
}
