import type { Command, Reply } from "../../engine/redis/reply.ts";

/** One TCP connection to the gate. */
export interface Client {
  /** From 1, in the order of connecting. */
  readonly id: number;
  /** The gate's port that it connected to. */
  readonly port: number;
  readonly isOpen: boolean;
  /** Its commands that have had no reply yet, oldest first. Replies leave in this order, whatever order they ran in. */
  readonly unanswered: readonly Arrival[];
  /** Closes the socket, as a network fault would. Its held commands never run. */
  drop(): void;
  /** Sends it a pub/sub message that Redis never saw. */
  deliver(channel: string, message: string, pattern?: string): void;
}

export interface Release {
  /** Drops the client once Redis has run the command. */
  readonly loseReply?: boolean;
  /** Gives the client this in place of Redis's reply. */
  readonly instead?: Reply;
  /** Keeps the reply until `sendReply`, unless the command blocks. */
  readonly keepReply?: boolean;
}

/** One command, or a whole transaction from MULTI to EXEC. It is held until one of its methods is called. */
export interface Arrival {
  readonly client: Client;
  readonly commands: readonly Command[];
  /** By `performance.now`. */
  readonly arrivedAt: number;
  /** The same for commands that came in one read from the socket, as a pipeline's do. */
  readonly batch: number;
  /** "blocked" is a blocking pop that waits for an element, and "ran" a command whose reply is being kept. */
  readonly state: "held" | "released" | "blocked" | "ran" | "done";
  /** Lets Redis run it. Resolves once Redis has, or once it blocks. */
  release(options?: Release): Promise<void>;
  /** Sends the reply that `keepReply` kept. */
  sendReply(): void;
  /** Replies without asking Redis. */
  answer(reply: Reply, options?: Pick<Release, "keepReply">): void;
}

/** What Redis did with an arrival. */
export interface Ran {
  readonly arrival: Arrival;
  /** To its last command. */
  readonly reply: Reply;
  /** By `performance.now`. */
  readonly sentAt: number;
  readonly took: number;
  /** The client did not get this reply. */
  readonly replyLost: boolean;
  /** A blocking pop whose time ran out. */
  readonly timedOut?: true;
  /** It blocked inside Redis, so its place in the order is that of its reply. */
  readonly approximate?: true;
}

export interface GateListener {
  /** Decides when the command runs. Without it, each is released as it arrives. */
  onArrival?(arrival: Arrival): void;
  /** Called in the order in which Redis ran the commands, before the client has the reply. */
  onRan?(ran: Ran): void;
  /** Redis sent a subscriber a message. */
  onMessage?(client: Client, channel: string, message: string): void;
  onConnect?(client: Client): void;
  /** The socket has closed. Unless the gate dropped it, the commands that it had sent can still be released. */
  onClose?(client: Client, dropped: boolean): void;
  /** Redis cannot be reached, or a client broke the protocol. That client has been dropped. */
  onError?(error: unknown): void;
}
