/** A client that answers as ioredis does, for where ioredis cannot go: it has no browser build. */
import type { Redis } from "ioredis";
import { type Command, isError, isList, type Reply } from "../redis/reply.ts";
import type { Connection, Host } from "./host.ts";

type Listener = (...values: string[]) => unknown;
type Settled = [Error, undefined?] | [null, unknown];

class ReplyError extends Error {
  override readonly name = "ReplyError";
}

/** Encoding or decoding UTF-8 puts U+FFFD in the place of what is not text. */
const wellFormed = (text: string) => text.replace(/\p{Cs}/gu, "\ufffd");

/** ioredis gives text, and rounds an integer to the nearest number. */
function decoded(reply: Reply): Reply {
  if (typeof reply === "string") return wellFormed(reply);
  if (isList(reply)) return reply.map(decoded);
  return typeof reply === "object" && reply && "integer" in reply ? Number(reply.integer) : reply;
}

function words(argument: unknown): string[] {
  if (argument === null || argument === undefined) return [""];
  if (Array.isArray(argument)) return argument.flatMap(words);
  if (argument instanceof Map) return words([...argument]);
  return [wellFormed(String(argument))];
}

function commandOf(method: string, values: readonly unknown[]): Command {
  if (method === "call") return commandOf(String(values[0]), values.slice(1));
  const name = method.toUpperCase();
  const spread = (value: unknown) =>
    /^(HM?SET|MSET(NX)?)$/.test(name) && value?.constructor === Object ? Object.entries(value) : value;
  return [name, ...words(values.map(spread))];
}

function settled([name]: Command, raw: Reply): Settled {
  const reply = decoded(raw);
  if (isError(reply)) return [new ReplyError(reply.error)];
  if (name === "HGETALL" && Array.isArray(reply)) {
    return [null, Object.fromEntries(reply.flatMap((field, at) => (at % 2 ? [] : [[field, reply[at + 1]]])))];
  }
  if (name?.endsWith("SUBSCRIBE")) return [null, [reply].flat(2).at(-1)];
  return [null, reply];
}

async function call(connection: Connection, command: Command): Promise<unknown> {
  const [error, value] = settled(command, await connection.send(command));
  if (error) throw error;
  return value;
}

/** Gives `own` a method for every other name, which stands for the Redis command of that name. */
function withCommands<Own extends object>(own: Own, send: (command: Command) => unknown): Own {
  return new Proxy(own, {
    get(target, name) {
      if (name in target || typeof name === "symbol" || name === "then") return Reflect.get(target, name);
      return (...values: unknown[]) => send(commandOf(name, values));
    },
  });
}

async function runTransaction(connection: Connection, queued: readonly Command[]): Promise<Settled[] | null> {
  const sent = [["MULTI"], ...queued].map((command) => connection.send(command));
  const [replies] = await Promise.all([call(connection, ["EXEC"]), ...sent]);
  return Array.isArray(replies) ? queued.map((command, at) => settled(command, replies[at])) : null;
}

function runPipeline(connection: Connection, queued: readonly Command[]): Promise<Settled[]> {
  return Promise.all(queued.map(async (command) => settled(command, await connection.send(command))));
}

function batch(given: readonly unknown[][], run: (queued: readonly Command[]) => unknown): object {
  const queued = given.map((values) => commandOf("call", values));
  const chain: object = withCommands({ exec: () => run(queued) }, (command) => {
    queued.push(command);
    return chain;
  });
  return chain;
}

export function createClient(host: Host, node: number): Redis {
  const connection = host.connect(node);
  let listeners: { readonly event: string; readonly listener: Listener }[] = [];
  connection.onMessage((channel, message, pattern) => {
    const values = pattern === undefined ? [channel, message] : [pattern, channel, message];
    for (const { event, listener } of listeners) {
      if (event === (pattern === undefined ? "message" : "pmessage"))
        inBackground(host, () => listener(...values));
    }
  });
  const on = (event: string, listener: Listener) => {
    listeners = [...listeners, { event, listener }];
    return client;
  };
  const off = (event: string, listener: Listener) => {
    listeners = listeners.filter((entry) => entry.event !== event || entry.listener !== listener);
    return client;
  };
  const once = (event: string, listener: Listener) =>
    on(event, function first(...values) {
      off(event, first);
      return listener(...values);
    });
  const client: object = withCommands(
    {
      on,
      off,
      once,
      multi: (given: unknown[][] = []) => batch(given, (queued) => runTransaction(connection, queued)),
      pipeline: (given: unknown[][] = []) => batch(given, (queued) => runPipeline(connection, queued)),
      duplicate: () => createClient(host, node),
      disconnect: () => connection.close(),
      async quit() {
        connection.close();
        return "OK";
      },
    },
    (command) => call(connection, command),
  );
  return client as Redis;
}

/** Runs a task that nobody awaits. As in Node, an error that escapes it ends the thread. */
export async function inBackground(host: Host, task: () => unknown): Promise<void> {
  try {
    await task();
  } catch (error) {
    host.fail(error);
  }
}
