import { isUtf8 } from "node:buffer";
import { EventEmitter } from "node:events";
import RedisParser from "redis-parser";
import { blockingTimeout } from "../../../engine/redis/commands/blocking.ts";
import { type Command, isError, type Reply } from "../../../engine/redis/reply.ts";
import type { Connection } from "../../../engine/scenario/host.ts";
import { encode } from "../../../live/backends/resp.ts";
import { immediates } from "./immediates.ts";
import type { Sandbox } from "./sandbox.ts";

/** Between the client and its server only: no other thread could tell, so none of these is a step. */
const PRIVATE = /^(?:HELLO 3|QUIT|CLIENT SET(?:NAME|INFO))\b/i;

/** RESP3's out-of-band array. */
function push(...items: Reply[]): string {
  return `>${encode(items).slice(1)}`;
}

/** As much of a socket as ioredis uses. A real stream would be slower, and has timers. */
export class HostSocket extends EventEmitter {
  writable = true;
  private readonly connection: Connection;
  private readonly parser: RedisParser;
  private readonly unanswered = new Set<Command>();
  private readonly subscribed = { channels: new Set<string>(), patterns: new Set<string>() };
  private answered: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly sandbox: Sandbox,
    node: number,
  ) {
    super();
    this.connection = sandbox.host.connect(node);
    this.connection.onMessage((channel, message, pattern) => {
      const bytes =
        pattern === undefined
          ? push("message", channel, message)
          : push("pmessage", pattern, channel, message);
      // Replies that came before it are still on their way through promises.
      sandbox.own(immediates).setImmediate(() => this.deliver(bytes));
    });
    this.parser = new RedisParser({
      returnBuffers: true,
      returnReply: (words: Buffer[]) => this.send(words),
      returnError: (error) =>
        sandbox.report(`The client wrote something that is no command: ${error.message}`),
    });
  }

  write(bytes: string | Buffer): boolean {
    this.parser.execute(Buffer.from(bytes));
    return true;
  }

  end(): void {
    if (!this.writable) return;
    if ([...this.unanswered].some((command) => blockingTimeout(command) !== undefined)) {
      this.sandbox.report(
        "Disconnecting during a blocking command is not supported. Give the command a timeout.",
      );
    }
    this.close();
  }

  destroy = () => this.end();
  resume() {}
  setNoDelay() {}
  setKeepAlive() {}

  private close(): void {
    this.writable = false;
    this.connection.close();
    // The last reply's promises must run before ioredis hears of the end.
    void this.answered.then(() => this.sandbox.own(immediates).setImmediate(() => this.emit("close")));
  }

  private send(words: readonly Buffer[]): void {
    if (!words.every(isUtf8)) {
      this.sandbox.report(
        `${words[0]} was given binary data. Keys and values must be UTF-8 text: encode it as base64.`,
      );
      return;
    }
    const command = words.map(String);
    const [name = "", second] = command;
    const reply = PRIVATE.test(`${name} ${second}`) ? "OK" : this.connection.send(command);
    this.unanswered.add(command);
    this.answered = Promise.all([reply, this.answered]).then(([answer]) => {
      this.unanswered.delete(command);
      this.deliver(/subscribe$/i.test(name) && !isError(answer) ? this.confirm(command) : encode(answer));
    });
    if (/^quit$/i.test(name)) this.close();
  }

  /** A host answers a change of subscriptions once, and Redis once for each name. */
  private confirm([command = "", ...given]: Command): string {
    const kind = command.toLowerCase();
    const { channels, patterns } = this.subscribed;
    const names = kind.startsWith("p") ? patterns : channels;
    const confirmations = (given.length > 0 ? given : [...names]).map((name) => {
      if (kind.includes("un")) names.delete(name);
      else names.add(name);
      return push(kind, name, channels.size + patterns.size);
    });
    return confirmations.join("") || push(kind, null, channels.size + patterns.size);
  }

  private deliver(bytes: string): void {
    this.emit("data", Buffer.from(bytes));
  }
}
