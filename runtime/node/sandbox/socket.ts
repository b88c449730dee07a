import { EventEmitter } from "node:events";
import { blockingTimeout } from "../../../engine/redis/commands/blocking.ts";
import type { Command } from "../../../engine/redis/reply.ts";
import { RespSession } from "../../../engine/redis/resp/session.ts";
import { messageOf } from "../../../engine/scenario/errors.ts";
import { immediates } from "./immediates.ts";
import type { Sandbox } from "./sandbox.ts";

/** As much of a socket as ioredis uses. A real stream would be slower, and has timers. */
export class HostSocket extends EventEmitter {
  writable = true;
  private readonly session: RespSession;
  private readonly unanswered = new Set<Command>();

  constructor(
    private readonly sandbox: Sandbox,
    node: number,
  ) {
    super();
    const connection = sandbox.host.connect(node);
    const later = (task: () => void) => sandbox.own(immediates).setImmediate(task);
    this.session = new RespSession(
      {
        send: (command) => {
          this.unanswered.add(command);
          return connection.send(command).finally(() => this.unanswered.delete(command));
        },
        // Replies that came before a message are still on their way through promises.
        onMessage: (listener) => connection.onMessage((...message) => later(() => listener(...message))),
        close: () => connection.close(),
      },
      {
        write: (bytes) => this.emit("data", Buffer.from(bytes)),
        end: (error) => {
          if (error) sandbox.report(`The client's connection failed: ${messageOf(error)}`);
          this.writable = false;
          // The last reply's promises must run before ioredis hears of the end.
          later(() => this.emit("close"));
        },
        clientId: () => sandbox.host.id() + 1,
      },
    );
  }

  write(bytes: string | Buffer): boolean {
    this.session.receive(Buffer.from(bytes));
    return true;
  }

  end(): void {
    if (!this.writable) return;
    if ([...this.unanswered].some((command) => blockingTimeout(command) !== undefined)) {
      this.sandbox.report(
        "Disconnecting during a blocking command is not supported. Give the command a timeout.",
      );
    }
    this.writable = false;
    this.session.finish();
  }

  destroy = () => this.end();
  resume() {}
  setNoDelay() {}
  setKeepAlive() {}
}
