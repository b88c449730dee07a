/**
 * What a real program has been seen to do when it runs alone: a tree with an edge for each thing that it was told.
 * It is plain JSON, so that a report can carry it. Tokens are placeholders, which makes one tree fit every run.
 */

import type { Command, Reply } from "../../redis/reply.ts";
import type { ThreadResult } from "../../trace/event.ts";
import type { Input } from "../program.ts";

export type Stimulus =
  | { readonly kind: "start" }
  /** To the oldest unanswered send on the connection. */
  | { readonly kind: "reply"; readonly connection: number; readonly reply: Reply }
  | Extract<Input, { kind: "message" | "drop" }>
  /** A silent subscriber is sent nothing, until it acts by itself. */
  | { readonly kind: "wait" }
  /** A polling loop's attempt fails again and again, until the program does something else. */
  | { readonly kind: "starve" };

export const START: Stimulus = { kind: "start" };
export const WAIT: Stimulus = { kind: "wait" };
export const STARVE: Stimulus = { kind: "starve" };

/** One command, or a whole transaction. */
export interface Send {
  readonly connection: number;
  readonly commands: readonly Command[];
}

/** What the program did after one stimulus. */
export interface Response {
  readonly sends: readonly Send[];
  /** How long it took over that: the least of all runs. */
  afterMs: number;
  readonly result?: ThreadResult | undefined;
  /** It has a subscription, waits for no reply, and sent nothing for `QUIET_MS`, or after "wait" for much longer. */
  readonly silent?: true | undefined;
}

export interface LearnedNode extends Response {
  /** The numbers of the program's own tokens that first appear here. */
  readonly newTokens: readonly number[];
  readonly next: Record<string, LearnedNode>;
  /** A polling loop begins with these sends. */
  polls?: true | undefined;
  /** An attempt has failed, and the program is back where it was this many stimuli ago. */
  readonly repeats?: number | undefined;
}

export const QUIET_MS = 300;

/** What a thread returns where it leaves a tree that can no longer grow. */
export const UNLEARNED = "‹not learned›";

export const keyOf = (stimulus: Stimulus): string => JSON.stringify(stimulus);

export const emptyNode = (): LearnedNode => ({ sends: [], afterMs: 0, newTokens: [], next: {} });

export function nodeAt(root: LearnedNode | undefined, path: readonly Stimulus[]): LearnedNode | undefined {
  return path.reduce((node, stimulus) => node?.next[keyOf(stimulus)], root);
}

export const nodesOf = (node: LearnedNode): LearnedNode[] => [
  node,
  ...Object.values(node.next).flatMap(nodesOf),
];

/** The longest attempt, in commands, that is taken for one lap of a polling loop. */
export const MAX_LAP = 4;

/** The ways in which an attempt of the loop at `head` can fail: for each, its stimuli and the node where it ends. */
export function lapsOf(head: LearnedNode): { lap: Stimulus[]; end: LearnedNode }[] {
  const from = (node: LearnedNode, lap: Stimulus[]): ReturnType<typeof lapsOf> => {
    if (node.repeats) return node.repeats === lap.length ? [{ lap, end: node }] : [];
    if (lap.length === MAX_LAP) return [];
    return Object.entries(node.next).flatMap(([key, child]) => from(child, [...lap, JSON.parse(key)]));
  };
  return from(head, []);
}

export const ownToken = (number: number): string => `‹token ${number}›`;
/** Other threads' tokens are numbered in the order in which this thread met them. */
export const otherToken = (number: number): string => `‹other ${number}›`;
export const PLACEHOLDER = /‹(?:token|other) \d+›/g;

/** A copy of some JSON with each string changed. */
export function mapStrings<T>(json: T, change: (text: string) => string): T {
  if (typeof json === "string") return change(json) as T;
  if (Array.isArray(json)) return json.map((item) => mapStrings(item, change)) as T;
  if (typeof json !== "object" || json === null) return json;
  return Object.fromEntries(Object.entries(json).map(([key, part]) => [key, mapStrings(part, change)])) as T;
}
