import { readable } from "../../engine/redis/readable.ts";
import type { Command } from "../../engine/redis/reply.ts";
import { keyPositions } from "../prefix/key-positions.ts";

/** The keys and channels that a command names. Where their places are not known, any argument may be one. */
export function keysOf(command: Command): string[] {
  return keyPositions(command)?.map((at) => command[at] ?? "") ?? command.slice(1);
}

export const isFlush = ([name = ""]: Command) => /^(FLUSHALL|FLUSHDB|SWAPDB)$/.test(name);

/** Words, separated by spaces or commas. A key matches if it contains any of them, and `*` stands for any text. */
export class KeyFilter {
  /** Each word as the pieces between its stars. */
  private readonly words: readonly (readonly string[])[];

  constructor(readonly text: string) {
    this.words = (text.match(/[^\s,，]+/g) ?? []).map((word) => word.split("*"));
  }

  /** A flush always matches, since it changes every key. */
  matches(commands: readonly Command[]): boolean {
    const matching = (command: Command) => isFlush(command) || keysOf(command).some((key) => this.has(key));
    return this.words.length === 0 || commands.some(matching);
  }

  has(key: string): boolean {
    const text = readable(key);
    const inOrder = (pieces: readonly string[]) => {
      let from = 0;
      return pieces.every((piece) => {
        const at = text.indexOf(piece, from);
        from = at + piece.length;
        return at >= 0;
      });
    };
    return this.words.length === 0 || this.words.some(inOrder);
  }

  /** A quick test on commands that have not been decoded. If it is false, none of them matches. */
  mayMatch(bytes: Buffer): boolean {
    const present = (piece: string) => piece.includes("\\") || bytes.includes(piece);
    if (this.words.length === 0 || this.words.some((pieces) => pieces.every(present))) return true;
    return /FLUSH|SWAPDB/i.test(bytes.toString("latin1"));
  }
}
