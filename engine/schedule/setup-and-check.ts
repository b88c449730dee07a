/** Runs `setup`, `outcome` and `check`: alone, each command as it is sent, with the clock stopped. */
import { Database } from "../redis/database.ts";
import { execute } from "../redis/execute.ts";
import { loadLua, needsLua } from "../redis/lua/index.ts";
import { NEW_SESSION, type Session } from "../redis/session.ts";
import { InputError, RefusedError } from "../scenario/errors.ts";
import type { Role } from "../scenario/host.ts";
import type { Input, Program, ThreadSnapshot } from "../thread/program.ts";
import type { ThreadResult } from "../trace/event.ts";
import type { Ending, NodeExchange } from "../trace/trace.ts";
import { at, type RedisNode } from "./state.ts";
import { NODE_DOWN_REPLY } from "./turn.ts";

/** Where every virtual clock starts: 2024-01-01 00:00:00 UTC. */
export const EPOCH = 1_704_067_200_000;

const MAX_INPUTS = 20_000;

class LoneRunner {
  readonly exchanges: NodeExchange[] = [];
  readClock = false;
  /** By the timers that the running role has outlasted, although the clock stood still. */
  private waitedMs = 0;

  /** Changes the nodes' databases. */
  constructor(
    private readonly program: Program,
    private readonly nodes: readonly RedisNode[],
  ) {}

  async run(role: Role): Promise<unknown> {
    const run = this.program.spawn(role, { id: this.program.subject.threads, symbolicTokens: false });
    const sessions: Session[] = [];
    this.waitedMs = 0;
    try {
      let input: Input | undefined = { kind: "start" };
      for (let count = 0; input && count < MAX_INPUTS; count++) {
        const { snapshot, reaction, refusal } = await run.feed(input, at(this.nodes, 0).database.now);
        if (refusal !== undefined) throw new RefusedError(refusal);
        this.readClock ||= reaction.readClock;
        if (snapshot.result?.status === "threw")
          throw new InputError(`"${role.kind}" threw: ${snapshot.result.value}`);
        const goesOn = snapshot.result
          ? role.kind === "setup"
          : snapshot.connections.some(({ pending }) => pending.length > 0);
        if (goesOn) this.refuseWaitThatMatters(role);
        if (snapshot.result) return snapshot.result.value;
        input = await this.nextInput(snapshot, sessions);
      }
      throw new InputError(`"${role.kind}" never finishes, or needs more than ${MAX_INPUTS} commands.`);
    } finally {
      run.dispose();
    }
  }

  /** A real wait would have let a key expire, or made a timestamp of `setup`'s old. */
  private refuseWaitThatMatters({ kind }: Role): void {
    if (this.waitedMs === 0) return;
    const expires = this.nodes.some(({ database }) => (database.deadlines()[0] ?? Infinity) <= this.waitedMs);
    if (!expires && !(kind === "setup" && this.readClock)) return;
    const instead = kind === "setup" ? "Write the later state itself" : "Read the key's TTL";
    throw new RefusedError(
      `"${kind}" waits ${this.waitedMs} ms for time to pass, but the clock is stopped outside threads. ${instead}.`,
    );
  }

  private async nextInput(
    { connections, timers }: ThreadSnapshot,
    sessions: Session[],
  ): Promise<Input | undefined> {
    for (const [connection, { node, pending }] of connections.entries()) {
      const command = pending[0]?.command;
      if (!command) continue;
      const { database, down } = at(this.nodes, node);
      if (down) return { kind: "reply", connection, reply: NODE_DOWN_REPLY };
      if (needsLua(command)) await loadLua();
      const { reply, session, readClock, blocked } = execute(
        database,
        sessions[connection] ?? NEW_SESSION,
        command,
        () => 0,
      );
      if (blocked) continue;
      sessions[connection] = session;
      this.readClock ||= readClock;
      this.exchanges.push({ node, command, reply });
      return { kind: "reply", connection, reply };
    }
    const [timer] = timers.toSorted((a, b) => a.ms - b.ms);
    this.waitedMs += timer?.ms ?? 0;
    return timer && { kind: "timer", timer: timer.id };
  }
}

export async function setUp(
  program: Program,
  lag: number,
): Promise<{ nodes: RedisNode[]; exchanges: NodeExchange[] }> {
  const fresh = (_: unknown, node: number) => ({
    database: new Database(EPOCH),
    down: false,
    lag: node > 0 ? lag : 0,
    replicas: [],
  });
  const nodes = Array.from({ length: program.subject.nodes + 1 }, fresh);
  const runner = new LoneRunner(program, nodes);
  await runner.run({ kind: "setup" });
  return { nodes, exchanges: runner.exchanges };
}

/** `outcome` and `check` get the results sorted, so that they cannot tell interchangeable threads apart. */
export async function endingOf(
  program: Program,
  nodes: readonly RedisNode[],
  results: readonly ThreadResult[],
): Promise<{ ending: Ending; readClock: boolean }> {
  const runner = new LoneRunner(
    program,
    nodes.map((node) => ({ ...node, database: node.database.clone() })),
  );
  const sorted = results
    .map((result) => JSON.stringify(result))
    .sort()
    .map((text): ThreadResult => JSON.parse(text));
  const outcome = (await runner.run({ kind: "outcome", results: sorted })) ?? null;
  const complaint = await runner.run({ kind: "check", results: sorted });
  const ending = {
    results,
    exchanges: runner.exchanges,
    outcome,
    ...(typeof complaint === "string" && { complaint }),
  };
  return { ending, readClock: runner.readClock };
}
