import type { Command } from "../../engine/redis/reply.ts";
import type { ThreadResult } from "../../engine/trace/event.ts";
import type { Arrival } from "../../live/gate/arrival.ts";

/** A command or a transaction of the program's, which the gate holds. */
export interface Sent {
  readonly arrival: Arrival;
  /** With each script spelled out. */
  readonly commands: readonly Command[];
  /** More than one thread could have sent it. */
  readonly guessed: boolean;
}

export const nameOfSent = ({ commands }: Sent) => commands.at(-1)?.[0] ?? "";
export const subscribes = (sent: Sent) => /^P?SUBSCRIBE$/.test(nameOfSent(sent));

/** Words that no two threads would send by chance. */
const UNIQUE = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}(?::\d+)?|\b[\da-f]{32}\b/g;
const uniqueWords = (commands: readonly Command[]) => commands.flat().join(" ").match(UNIQUE) ?? [];

/** One run of the program: a process, or a request to the app. */
export class Launch {
  /** Everything that it has sent, oldest first. */
  readonly sent: Sent[] = [];
  result: ThreadResult | undefined;
  /** It sent a command while it waited for the reply to another, and not as part of one pipeline. */
  hasOwnThreads = false;
  /** It has been told to stop, so nothing that it sends reaches Redis. */
  stopped = false;
  /** It has been silent for too long, so it is not waited for again. */
  hung = false;
  /** It closed a connection while the gate held a command of it: most likely its client's timeout ran out. */
  timedOut = false;
  /** It is thought to wait for a pub/sub message, so its silence may last. */
  listening = false;
  /** It has subscribed, and has not been seen to unsubscribe since. */
  subscribed = false;
  /** When it was started or last given a reply, by `performance.now`. */
  toldAt = performance.now();
  private open: Sent[] = [];
  private readonly words = new Set<string>();

  constructor(
    readonly id: number,
    readonly port: number,
  ) {}

  /** What has had no reply yet, oldest first. */
  get unanswered(): readonly Sent[] {
    this.open = this.open.filter(({ arrival }) => arrival.state !== "done");
    return this.open;
  }

  get held(): readonly Sent[] {
    return this.unanswered.filter(({ arrival }) => arrival.state === "held");
  }

  add(sent: Sent): void {
    const overlaps = (other: Sent) => !subscribes(other) && other.arrival.batch !== sent.arrival.batch;
    if (!subscribes(sent) && !sent.guessed && this.unanswered.some(overlaps)) this.hasOwnThreads = true;
    this.listening = false;
    this.subscribed ||= subscribes(sent);
    this.sent.push(sent);
    this.open.push(sent);
    for (const word of uniqueWords(sent.commands)) this.words.add(word);
  }

  /** With no channel named, every subscription ends. */
  unsubscribe(channels: readonly string[]): void {
    const ends = ({ commands }: Sent) => channels.length === 0 || channels.includes(commands[0]?.[1] ?? "");
    if (this.sent.filter(subscribes).every(ends)) this.subscribed = false;
  }

  /** Whether the commands carry a token that this launch has sent before. */
  recognises(commands: readonly Command[]): boolean {
    return uniqueWords(commands).some((word) => this.words.has(word));
  }
}

/** Of launches that share a port, the one whose token the commands have, or else whoever last got a reply. */
export function senderOf(
  commands: readonly Command[],
  candidates: readonly Launch[],
): { readonly launch: Launch | undefined; readonly guessed: boolean } {
  const latestFirst = candidates.toSorted(
    (a, b) => Number(a.listening) - Number(b.listening) || b.toldAt - a.toldAt,
  );
  const free = latestFirst.filter(({ unanswered }) => unanswered.length === 0);
  const owners = free.filter((launch) => launch.recognises(commands));
  if (owners.length === 1) return { launch: owners[0], guessed: false };
  const rivals = free.filter(({ listening }) => !listening).length;
  return { launch: free[0] ?? latestFirst[0], guessed: rivals > 1 || (rivals === 0 && free.length > 1) };
}
