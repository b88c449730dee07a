import Denque from "denque";
import type { Database } from "../../../engine/redis/database.ts";
import { blockingTimeout, type Executed, execute } from "../../../engine/redis/execute.ts";
import type { Command, Reply } from "../../../engine/redis/reply.ts";
import { deliveries, NEW_SESSION, type Session, touch } from "../../../engine/redis/session.ts";
import { messageOf } from "../../../engine/scenario/errors.ts";
import type { Connection } from "../../../engine/scenario/host.ts";
import type { Journal } from "./journal.ts";

interface Request {
  readonly command: Command;
  readonly answer: (reply: Reply) => void;
}

interface Client {
  session: Session;
  /** Commands not yet answered: a blocked one and those behind it. */
  readonly inbox: Denque<Request>;
  readonly listeners: Parameters<Connection["onMessage"]>[0][];
  readonly onShutdown: () => void;
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Shares one database among connections, on the real clock: their watches, subscriptions and blocked commands. */
export class ModelServer {
  readonly #clients = new Set<Client>();
  readonly #watching = new Set<Client>();
  readonly #subscribed = new Set<Client>();
  /** In the order in which they began to wait, which is the order in which Redis serves them. */
  readonly #blocked = new Map<Client, { keys: readonly string[]; timer: NodeJS.Timeout | undefined }>();
  #closed = false;

  constructor(
    private readonly db: Database,
    private readonly journal?: Journal,
  ) {}

  /** A command runs as soon as it is sent. `onShutdown` is called if the server closes before the connection does. */
  connect(onShutdown: () => void): Connection {
    const client: Client = { session: NEW_SESSION, inbox: new Denque(), listeners: [], onShutdown };
    if (this.#closed) onShutdown();
    else this.#clients.add(client);
    return {
      send: (command) =>
        new Promise((answer) => {
          if (this.#clients.has(client) && client.inbox.push({ command, answer }) === 1) this.#drain(client);
        }),
      onMessage: (listener) => void client.listeners.push(listener),
      close: () => this.#drop(client),
    };
  }

  close(): void {
    this.#closed = true;
    for (const client of this.#clients) {
      this.#drop(client);
      client.onShutdown();
    }
  }

  #drop(client: Client): void {
    this.#clients.delete(client);
    this.#unblock(client);
    this.#setSession(client, NEW_SESSION);
    client.inbox.clear();
  }

  #drain(client: Client): void {
    for (let request = client.inbox.peekFront(); request; request = client.inbox.peekFront()) {
      let writes: readonly string[] = [];
      try {
        const executed = this.#run(client, request.command);
        if (executed.blocked) return void this.#block(client, request.command, executed.reads);
        request.answer(executed.reply);
        writes = executed.writes;
      } catch (error) {
        if (client.session.queued) this.#setSession(client, { ...client.session, rejected: true });
        request.answer({ error: `ERR ${messageOf(error)}` });
      }
      this.#unblock(client);
      client.inbox.shift();
      for (const [waiter, { keys }] of this.#blocked) {
        if (keys.some((key) => writes.includes(key) && this.db.get(key))) this.#drain(waiter);
      }
    }
  }

  #run(client: Client, command: Command): Executed {
    this.#touch(this.db.advance(Math.max(0, Date.now() - this.db.now)));
    const executed = execute(this.db, client.session, command, (channel) => this.#receivers(channel).length);
    this.#setSession(client, executed.session);
    this.#touch(executed.writes);
    if (executed.writes.length)
      this.journal?.append(executed.inner?.map((call) => call.command) ?? [command]);
    for (const { channel, message } of executed.published) {
      for (const { listeners, pattern } of this.#receivers(channel)) {
        for (const listener of listeners) listener(channel, message, pattern);
      }
    }
    return executed;
  }

  #block(client: Client, command: Command, keys: readonly string[]): void {
    if (this.#blocked.has(client)) return;
    const giveUp = () => {
      this.#unblock(client);
      client.inbox.shift()?.answer(null);
      this.#drain(client);
    };
    const ms = blockingTimeout(command);
    this.#blocked.set(client, {
      keys,
      timer: ms ? setTimeout(giveUp, Math.min(ms, LONGEST_TIMER_MS)) : undefined,
    });
  }

  #unblock(client: Client): void {
    clearTimeout(this.#blocked.get(client)?.timer);
    this.#blocked.delete(client);
  }

  #receivers(channel: string) {
    return [...this.#subscribed].flatMap(({ listeners, session }) =>
      deliveries(session, channel).map(({ pattern }) => ({ listeners, pattern })),
    );
  }

  #touch(keys: readonly string[]): void {
    if (keys.length)
      for (const client of this.#watching) this.#setSession(client, touch(client.session, keys));
  }

  #setSession(client: Client, session: Session): void {
    if (session === client.session) return;
    client.session = session;
    this.#watching[session.watches.length ? "add" : "delete"](client);
    this.#subscribed[session.channels.length + session.patterns.length ? "add" : "delete"](client);
  }
}
