import { Database } from "../../engine/redis/database.ts";
import { ALONE } from "../../engine/redis/environment.ts";
import { execute } from "../../engine/redis/execute.ts";
import { loadLua } from "../../engine/redis/lua/index.ts";
import type { Command } from "../../engine/redis/reply.ts";
import { NEW_SESSION } from "../../engine/redis/session.ts";
import type { Trace } from "../../engine/trace/trace.ts";
import { Namespace } from "../prefix/namespace.ts";
import { commandsOfEvent, commandsOfExchange, isSurvey, neverRan } from "./commands.ts";

/**
 * Runs a trace's commands on the model first. One that a run may not send, or a script that does not end,
 * is then refused before Redis has been sent anything.
 */
export async function rehearse({ setup, events, ending }: Trace): Promise<void> {
  await loadLua();
  const namespace = new Namespace("", "", () => {});
  const databases = new Map<number, Database>();
  const run = (node: number, commands: readonly Command[]) => {
    const database = databases.get(node) ?? new Database(Date.now());
    databases.set(node, database);
    for (const command of commands) {
      namespace.toRedis(command);
      execute(database, NEW_SESSION, command, { ...ALONE, draw: () => 0 });
    }
  };
  const runAlone = (exchanges: Trace["setup"]) => {
    for (const exchange of exchanges)
      if (!isSurvey(exchange)) run(exchange.node, commandsOfExchange(exchange));
  };
  runAlone(setup);
  for (const event of events) {
    if (event.kind === "command" && !neverRan(event)) run(event.node, commandsOfEvent(event));
    if (event.kind === "expiry") databases.get(event.node)?.delete(event.key);
    if (event.kind === "failover")
      for (const write of event.writes) databases.get(event.node)?.restore(write);
  }
  runAlone(ending?.exchanges ?? []);
}
