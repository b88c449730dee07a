import type { Database } from "../../../engine/redis/database.ts";
import { blockingTimeout, commandName, type Executed, execute } from "../../../engine/redis/execute.ts";
import type { Command, Reply } from "../../../engine/redis/reply.ts";
import { deliveries, NEW_SESSION, type Session, touch } from "../../../engine/redis/session.ts";
import { messageOf } from "../../../engine/scenario/errors.ts";
import type { Journal } from "./journal.ts";

export interface Client {
  send(reply: Reply): void;
  hangUp(): void;
}

interface Peer {
  readonly client: Client;
  session: Session;
  /** Commands not yet answered: a blocked one and those behind it. */
  readonly inbox: Command[];
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Shares one database among connections: their watches, subscriptions and blocked commands. */
export class ModelServer {
  readonly #peers = new Map<Client, Peer>();
  readonly #watching = new Set<Peer>();
  readonly #subscribed = new Set<Peer>();
  /** In the order in which they began to wait, which is the order in which Redis serves them. */
  readonly #blocked = new Map<Peer, { keys: readonly string[]; timer: NodeJS.Timeout | undefined }>();
  #closed = false;

  constructor(
    private readonly db: Database,
    private readonly journal?: Journal,
  ) {}

  accept(client: Client): void {
    if (this.#closed) client.hangUp();
    else this.#peers.set(client, { client, session: NEW_SESSION, inbox: [] });
  }

  receive(client: Client, command: Command): void {
    const peer = this.#peers.get(client);
    if (peer?.inbox.push(command) === 1) this.#drain(peer);
  }

  drop(client: Client): void {
    const peer = this.#peers.get(client);
    if (!peer) return;
    this.#peers.delete(client);
    this.#unblock(peer);
    this.#setSession(peer, NEW_SESSION);
    peer.inbox.length = 0;
    client.hangUp();
  }

  close(): void {
    this.#closed = true;
    for (const client of this.#peers.keys()) this.drop(client);
  }

  #drain(peer: Peer): void {
    for (let [command] = peer.inbox; command; [command] = peer.inbox) {
      const name = commandName(command);
      let writes: readonly string[] = [];
      try {
        if (/^P?(UN)?SUBSCRIBE$/.test(name)) this.#subscribe(peer, name, command.slice(1));
        else {
          const executed = this.#run(peer, command);
          if (executed.blocked) return void this.#block(peer, command, executed.reads);
          peer.client.send(executed.reply);
          writes = executed.writes;
        }
      } catch (error) {
        if (peer.session.queued) this.#setSession(peer, { ...peer.session, rejected: true });
        peer.client.send({ error: `ERR ${messageOf(error)}` });
      }
      this.#unblock(peer);
      peer.inbox.shift();
      if (name === "QUIT") this.drop(peer.client);
      for (const [waiter, { keys }] of this.#blocked) {
        if (keys.some((key) => writes.includes(key) && this.db.get(key))) this.#drain(waiter);
      }
    }
  }

  #run(peer: Peer, command: Command): Executed {
    this.#touch(this.db.advance(Math.max(0, Date.now() - this.db.now)));
    const executed = execute(this.db, peer.session, command, (channel) => this.#receivers(channel).length);
    this.#setSession(peer, executed.session);
    this.#touch(executed.writes);
    if (executed.writes.length)
      this.journal?.append(executed.inner?.map((call) => call.command) ?? [command]);
    for (const { channel, message } of executed.published) {
      for (const { client, pattern } of this.#receivers(channel)) {
        client.send(
          pattern === undefined ? ["message", channel, message] : ["pmessage", pattern, channel, message],
        );
      }
    }
    return executed;
  }

  /** Redis confirms each name with a reply of its own. */
  #subscribe(peer: Peer, name: string, given: readonly string[]): void {
    const current = peer.session[name.startsWith("P") ? "patterns" : "channels"];
    const names = given.length || !name.includes("UN") ? given : current;
    for (const one of names.length ? names : [null]) {
      const { reply } = this.#run(peer, one === null ? [name] : [name, one]);
      peer.client.send(typeof reply === "number" ? [name.toLowerCase(), one, reply] : reply);
    }
  }

  #block(peer: Peer, command: Command, keys: readonly string[]): void {
    if (this.#blocked.has(peer)) return;
    const giveUp = () => {
      this.#unblock(peer);
      peer.inbox.shift();
      peer.client.send(null);
      this.#drain(peer);
    };
    const ms = blockingTimeout(command);
    this.#blocked.set(peer, {
      keys,
      timer: ms ? setTimeout(giveUp, Math.min(ms, LONGEST_TIMER_MS)) : undefined,
    });
  }

  #unblock(peer: Peer): void {
    clearTimeout(this.#blocked.get(peer)?.timer);
    this.#blocked.delete(peer);
  }

  #receivers(channel: string) {
    return [...this.#subscribed].flatMap(({ client, session }) =>
      deliveries(session, channel).map(({ pattern }) => ({ client, pattern })),
    );
  }

  #touch(keys: readonly string[]): void {
    if (keys.length) for (const peer of this.#watching) this.#setSession(peer, touch(peer.session, keys));
  }

  #setSession(peer: Peer, session: Session): void {
    if (session === peer.session) return;
    peer.session = session;
    this.#watching[session.watches.length ? "add" : "delete"](peer);
    this.#subscribed[session.channels.length + session.patterns.length ? "add" : "delete"](peer);
  }
}
