import { type Command, isError, type Reply } from "../redis/reply.ts";
import { CLOSED, type Connection, type Host } from "./host.ts";

interface Request {
  readonly command: Command;
  /** The first request of its pipeline, unless it is that one or was sent alone. */
  readonly leader: Request | undefined;
  readonly answer: (reply: Reply) => void;
}

const ABORTED = { error: "Command aborted due to connection close" };

/** The small client's connection. After a drop it does what ioredis does by default, except that it does not wait. */
export class ClientConnection {
  private connection: Connection;
  private readonly unanswered = new Set<Request>();
  private readonly subscriptions = { SUBSCRIBE: new Set<string>(), PSUBSCRIBE: new Set<string>() };
  private answered: Promise<unknown> = Promise.resolve();
  private closed = false;

  constructor(
    private readonly host: Host,
    private readonly node: number,
    private readonly emit: (event: string, ...values: string[]) => void,
  ) {
    this.connection = this.open();
  }

  /** Sends the commands as one pipeline, and gives a promise of each reply. */
  send(commands: readonly Command[]): Promise<Reply>[] {
    let leader: Request | undefined;
    return commands.map((command) => {
      if (this.closed) return Promise.resolve(CLOSED);
      if (command[0] === "QUIT") return this.answered.then(() => this.close()).then(() => "OK");
      const replying = new Promise<Reply>((answer) => {
        const request = { command, leader, answer };
        leader ??= request;
        this.transmit(request);
      });
      this.answered = replying;
      return replying;
    });
  }

  /** Resolves once the commands already sent have been answered. */
  async close(): Promise<void> {
    if (this.closed) return;
    this.closed = true;
    this.connection.close();
    await this.answered;
    for (const event of ["close", "end"]) this.emit(event);
  }

  private open(): Connection {
    const connection = this.host.connect(this.node);
    connection.onMessage((channel, message, pattern) => {
      if (pattern === undefined) this.emit("message", channel, message);
      else this.emit("pmessage", pattern, channel, message);
    });
    connection.onDrop?.(() => this.reconnect());
    return connection;
  }

  private transmit(request: Request): void {
    this.unanswered.add(request);
    this.connection.send(request.command).then((reply) => {
      this.unanswered.delete(request);
      if (!isError(reply)) this.noteSubscriptions(request.command);
      request.answer(reply);
    }, this.host.fail.bind(this.host));
  }

  private noteSubscriptions([name = "", ...names]: Command): void {
    if (!/^P?(UN)?SUBSCRIBE$/.test(name)) return;
    const subscribed = this.subscriptions[name.startsWith("P") ? "PSUBSCRIBE" : "SUBSCRIBE"];
    if (names.length === 0) subscribed.clear();
    for (const one of names) subscribed[name.includes("UN") ? "delete" : "add"](one);
  }

  private reconnect(): void {
    const lost = [...this.unanswered];
    this.unanswered.clear();
    if (this.closed) {
      for (const { answer } of lost) answer(CLOSED);
      return;
    }
    this.connection = this.open();
    for (const [name, names] of Object.entries(this.subscriptions))
      if (names.size > 0) this.send([[name, ...names]]);
    for (const request of lost) {
      // ioredis sends a pipeline again only if none of it was answered.
      if (request.leader && !lost.includes(request.leader)) request.answer(ABORTED);
      else this.transmit(request);
    }
    for (const event of ["close", "reconnecting", "connecting", "connect", "ready"]) this.emit(event);
  }
}
