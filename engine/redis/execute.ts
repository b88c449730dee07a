import type { Exchange } from "../trace/event.ts";
import { type Answer, Status, toReply } from "./answer.ts";
import { Call, type Published } from "./call.ts";
import { BLOCKING } from "./commands/blocking.ts";
import { COMMANDS } from "./commands/table.ts";
import type { Database } from "./database.ts";
import { ErrorReply, UnsupportedCommandError, wrongArity } from "./errors.ts";
import type { Command, Reply } from "./reply.ts";
import { reconnected, type Session, touch } from "./session.ts";

export { blockingTimeout } from "./commands/blocking.ts";

export interface Executed {
  readonly reply: Reply;
  /** Already touched by the command's own writes. */
  readonly session: Session;
  /** The keys on whose contents the reply or the writes depended. */
  readonly reads: string[];
  /** What Redis signals to WATCH: storing the value that was already there counts. */
  readonly writes: string[];
  readonly published: Published[];
  /** The calls a script made, or the commands a transaction queued. */
  readonly inner?: Exchange[];
  /** It depended on the absolute time, as TIME and EXPIREAT do. */
  readonly readClock: boolean;
  /** It depended on the time that a key has left, which changes without a write. */
  readonly readTtl: boolean;
  /** It depended on which keys exist, as SCAN does, so on more keys than `reads` can name. */
  readonly readKeyspace: boolean;
  /** A blocking command found nothing to take, and changed nothing. `reply` is what a timeout gives. */
  readonly blocked?: true;
}

const QUEUED = new Status("QUEUED");
const NEVER_QUEUED = /^(MULTI|EXEC|DISCARD|WATCH|QUIT)$/;
const NOT_IN_SCRIPTS =
  /^(MULTI|EXEC|DISCARD|(UN)?WATCH|QUIT|EVAL(SHA)?|P?(UN)?SUBSCRIBE|(SCRIPT|CLIENT) .*)$/;
/** Arguments are passed on the JavaScript stack, which holds about twice as many. */
const MAX_ARGUMENTS = 50_000;

/** The name under which the model lists a command: upper case, with its subcommand if it has one. */
export function commandName([first = "", second]: Command): string {
  const name = first.toUpperCase();
  return (name === "SCRIPT" || name === "CLIENT") && second ? `${name} ${second.toUpperCase()}` : name;
}

function dispatch(call: Call, command: Command, fromScript: boolean): Answer {
  const name = commandName(command);
  const definition = COMMANDS.get(name);
  if (!definition) throw new UnsupportedCommandError(name);
  const args = command.slice(name.includes(" ") ? 2 : 1);
  if (args.length > MAX_ARGUMENTS)
    throw new UnsupportedCommandError(`${name} with over ${MAX_ARGUMENTS} arguments`);
  if (args.length < definition.arity[0] || args.length > definition.arity[1]) {
    return fromScript
      ? new ErrorReply("ERR Wrong number of args calling Redis command from script")
      : reject(call, name);
  }
  if (fromScript && (NOT_IN_SCRIPTS.test(name) || BLOCKING.test(name)))
    return new ErrorReply("ERR This Redis command is not allowed from script");
  const { queued } = call.session;
  if (queued && !NEVER_QUEUED.test(name)) {
    if (name.endsWith("SUBSCRIBE")) throw new UnsupportedCommandError(`${name} inside MULTI`);
    call.session = { ...call.session, queued: [...queued, command] };
    return QUEUED;
  }
  try {
    return definition.run(call, ...args);
  } catch (error) {
    if (error instanceof ErrorReply) return error;
    throw error;
  }
}

/** A wrong number of arguments is the one error that Redis finds while queueing, and it dooms the transaction. */
function reject(call: Call, name: string): ErrorReply {
  const reply = wrongArity(name.replace(" ", "|"));
  if (name === "EXEC") {
    call.session = reconnected(call.session);
    return new ErrorReply(`EXECABORT Transaction discarded because of: ${reply.error.slice("ERR ".length)}`);
  }
  if (call.session.queued) call.session = { ...call.session, rejected: true };
  return reply;
}

/**
 * Runs one command of one connection, changing `db`. The caller tells the other connections: it `touch`es
 * their sessions with `writes`, and delivers `published`. `subscribers` counts a channel's deliveries.
 */
export function execute(
  db: Database,
  session: Session,
  command: Command,
  subscribers: (channel: string) => number,
): Executed {
  const call = new Call(db, session, subscribers, dispatch);
  const reply = toReply(dispatch(call, command, false));
  const writes = [...call.writes];
  return {
    reply,
    session: touch(call.session, writes),
    reads: [...call.reads],
    writes,
    published: call.published,
    readClock: call.readClock,
    readTtl: call.readTtl,
    readKeyspace: call.readKeyspace,
    ...(call.inner && { inner: call.inner }),
    ...(call.blocked && { blocked: true }),
  };
}
