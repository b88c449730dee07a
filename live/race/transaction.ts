import { Database } from "../../engine/redis/database.ts";
import { execute } from "../../engine/redis/execute.ts";
import type { Command, Reply } from "../../engine/redis/reply.ts";
import { inTransaction, NEW_SESSION } from "../../engine/redis/session.ts";

/** What to send now, or the reply to a command that is held back. */
export type Gathered = { readonly commands: readonly Command[] } | { readonly reply: Reply };

/**
 * Holds a transaction back until its EXEC, so that all of it can go between two stamps. Until then nothing has
 * run, and the replies (OK, QUEUED, a wrong number of arguments) do not depend on any key.
 */
export class Transaction {
  private session = NEW_SESSION;
  private held: Command[] = [];

  gather(command: Command): Gathered {
    const [name] = command;
    if (name !== "MULTI" && !inTransaction(this.session)) return { commands: [command] };
    if (name === "EXEC" || (name === "DISCARD" && command.length === 1)) {
      this.session = NEW_SESSION;
      return { commands: [...this.held.splice(0), command] };
    }
    const { session, reply } = execute(new Database(0), this.session, command);
    this.session = session;
    if (inTransaction(session)) this.held.push(command);
    return { reply };
  }
}
