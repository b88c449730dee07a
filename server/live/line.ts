import { type Command, isError, type Reply } from "../../engine/redis/reply.ts";
import type { Link, MessageListener } from "./link.ts";
import type { Namespace } from "./namespace.ts";
import type { Space } from "./space.ts";

/** If `after` is the count that follows `before`, nothing of this run came between. */
export interface Stamped {
  readonly before: number;
  readonly replies: readonly Reply[];
  readonly after: number;
}

export const isSubscription = ([name = ""]: Command) => name.endsWith("SUBSCRIBE");

/**
 * One of a scenario's connections, inside its run's prefix. Subscriptions get a real connection of their
 * own, because one that is subscribed takes no other command, stamps included.
 */
export class Line {
  private readonly namespace: Namespace;
  private link: Link | undefined;
  private subscriber: Link | undefined;
  private subscribed = false;
  /** It may have a watch, or an open transaction. */
  private watching = false;

  constructor(
    private readonly space: Space,
    node: number,
    private readonly onMessage?: MessageListener,
  ) {
    this.namespace = space.namespace(node);
  }

  get isOpen(): boolean {
    return this.link !== undefined;
  }

  /** Must be awaited before the first command, unless it gives nothing to wait for. */
  open(): Promise<void> | undefined {
    this.link ??= this.space.takeReady();
    if (this.link) return undefined;
    return this.space.take().then((link) => {
      this.link = link;
    });
  }

  async send(command: Command): Promise<Reply> {
    const link = this.opened();
    return this.read(command, await link.send(this.translate(command)));
  }

  /** The next count in the run's order. */
  stamp(): Promise<Reply> {
    return this.opened().send(["INCR", this.space.keys.counter]);
  }

  /** Sends a command, or a whole transaction, between two stamps. All leave in one write, which Redis runs unbroken. */
  async sendStamped(commands: readonly Command[]): Promise<Stamped> {
    const link = this.opened();
    const translated = commands.map((command) => this.translate(command));
    const all = await Promise.all([
      this.stamp(),
      ...translated.map((command) => link.send(command)),
      this.stamp(),
    ]);
    const replies = commands.map((command, at) => this.read(command, all[at + 1] ?? null));
    return { before: Number(all[0]), replies, after: Number(all.at(-1)) };
  }

  async subscribe(command: Command): Promise<Reply> {
    this.subscriber ??= await this.space.take();
    const own = (name: string) => this.namespace.ownName(name);
    this.subscriber.onMessage = (channel, message, pattern) =>
      this.onMessage?.(own(channel), message, pattern && own(pattern));
    this.subscribed = true;
    const count = await this.subscriber.send(this.namespace.toRedis(command));
    this.subscribed = count !== 0;
    return count;
  }

  /** As a dropped connection would. */
  async forgetWatches(): Promise<void> {
    if (this.watching) await this.send(["UNWATCH"]);
  }

  /** Resolves once Redis has dropped its watches and subscriptions. */
  async close(): Promise<void> {
    const { link, subscriber } = this;
    this.link = this.subscriber = undefined;
    await Promise.all([
      link && this.space.give(link, !this.watching),
      subscriber && this.space.give(subscriber, !this.subscribed),
    ]);
  }

  private translate(command: Command): Command {
    if (command[0] === "WATCH" || command[0] === "MULTI") this.watching = true;
    return this.namespace.toRedis(command);
  }

  private read(command: Command, reply: Reply): Reply {
    // An EXEC that fails for want of a MULTI keeps the watches, and a later command may be a WATCH.
    if (command[0] === "EXEC" && !isError(reply) && this.link?.isIdle) this.watching = false;
    return this.namespace.fromRedis(reply);
  }

  private opened(): Link {
    this.space.use();
    if (!this.link) throw new Error("The line is not open.");
    return this.link;
  }
}
