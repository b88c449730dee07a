import { fromBytes, toBytes } from "../bytes.ts";
import type { Command } from "../reply.ts";

export const MAX_COMMAND_BYTES = 64 * 2 ** 20;
export const MAX_WORDS = 2 ** 20;
const MAX_LINE_BYTES = 64 * 2 ** 10;

const [LINE_FEED, CARRIAGE_RETURN, ASTERISK, DOLLAR, ZERO = 0] = toBytes("\n\r*$0");

/** The bytes are not RESP, or pass a limit. The connection cannot go on. */
export class ProtocolError extends Error {}

/** Turns a client's bytes into commands, however they are cut into chunks, in time linear in their size. */
export class CommandParser {
  #buffer = new Uint8Array(1024);
  /** The unread bytes are from `#start` to `#end`. Those before `#scanned` hold no line break. */
  #start = 0;
  #end = 0;
  #scanned = 0;
  #words: string[] = [];
  #wordsLeft = 0;
  #commandBytes = 0;
  /** The length of the word whose header has been read. */
  #wordLength: number | undefined;

  append(chunk: Uint8Array): void {
    if (this.#end + chunk.length > this.#buffer.length) {
      const unread = this.#buffer.subarray(this.#start, this.#end);
      this.#buffer = new Uint8Array(Math.max(1024, 2 * unread.length + chunk.length));
      this.#buffer.set(unread);
      [this.#start, this.#end, this.#scanned] = [0, unread.length, this.#scanned - this.#start];
    }
    this.#buffer.set(chunk, this.#end);
    this.#end += chunk.length;
  }

  /** The next whole command, or undefined until more bytes come. Throws a ProtocolError. */
  next(): Command | undefined {
    while (this.#wordsLeft === 0) {
      const line = this.#readLine();
      if (line === undefined) return undefined;
      if (line[0] === ASTERISK) this.#beginCommand(line);
      else if (fromBytes(line).trim()) return inlineCommand(fromBytes(line));
    }
    for (; this.#wordsLeft > 0; this.#wordsLeft--) {
      const word = this.#readWord();
      if (word === undefined) return undefined;
      this.#words.push(word);
    }
    return this.#words;
  }

  #beginCommand(header: Uint8Array): void {
    const count = lengthIn(header);
    if (Number.isNaN(count)) throw new ProtocolError("invalid multibulk length");
    if (count > MAX_WORDS) throw new ProtocolError(`a command may have at most ${MAX_WORDS} words`);
    [this.#words, this.#wordsLeft, this.#commandBytes] = [[], count, 0];
  }

  #readWord(): string | undefined {
    this.#wordLength ??= this.#readWordHeader();
    if (this.#wordLength === undefined) return undefined;
    const end = this.#start + this.#wordLength;
    if (end + 2 > this.#end) return undefined;
    if (this.#buffer[end] !== CARRIAGE_RETURN || this.#buffer[end + 1] !== LINE_FEED)
      throw new ProtocolError("a bulk string is longer than its stated length");
    const word = fromBytes(this.#buffer.subarray(this.#start, end));
    this.#start = this.#scanned = end + 2;
    this.#wordLength = undefined;
    return word;
  }

  #readWordHeader(): number | undefined {
    const header = this.#readLine();
    if (header === undefined) return undefined;
    if (header[0] !== DOLLAR)
      throw new ProtocolError(`expected '$', got '${fromBytes(header.subarray(0, 1))}'`);
    const length = lengthIn(header);
    if (Number.isNaN(length)) throw new ProtocolError("invalid bulk length");
    this.#commandBytes += length;
    if (this.#commandBytes > MAX_COMMAND_BYTES)
      throw new ProtocolError(`a command may have at most ${MAX_COMMAND_BYTES / 2 ** 20} MiB`);
    return length;
  }

  #readLine(): Uint8Array | undefined {
    const buffer = this.#buffer;
    let at = this.#scanned;
    while (at < this.#end && buffer[at] !== LINE_FEED) at++;
    this.#scanned = at;
    if (at - this.#start > MAX_LINE_BYTES) throw new ProtocolError("too big inline request");
    if (at === this.#end) return undefined;
    const line = buffer.subarray(this.#start, buffer[at - 1] === CARRIAGE_RETURN ? at - 1 : at);
    this.#start = this.#scanned = at + 1;
    return line;
  }
}

/** The number after a header's first byte, or NaN if there is anything but digits. */
function lengthIn(header: Uint8Array): number {
  let length = header.length > 1 ? 0 : Number.NaN;
  for (let at = 1; at < header.length; at++) {
    const digit = (header[at] ?? 0) - ZERO;
    length = digit >= 0 && digit <= 9 ? length * 10 + digit : Number.NaN;
  }
  return length;
}

const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", b: "\b", a: "\x07" };
const INLINE_WORD = /([^\s"']*)(?:"((?:\\.|[^"\\])*)"|'((?:\\'|[^'])*)')?(?:\s+|$)/sy;

/** Splits a line as Redis and redis-cli do: at spaces, with "double" or 'single' quotes around a word. */
export function inlineCommand(line: string): Command {
  const text = line.trim();
  const words: string[] = [];
  for (INLINE_WORD.lastIndex = 0; INLINE_WORD.lastIndex < text.length; ) {
    const match = INLINE_WORD.exec(text);
    if (!match) throw new ProtocolError("unbalanced quotes in request");
    const [, bare = "", doubleQuoted = "", singleQuoted = ""] = match;
    words.push(bare + withoutEscapes(doubleQuoted) + singleQuoted.replaceAll("\\'", "'"));
  }
  return words;
}

function withoutEscapes(quoted: string): string {
  return quoted.replace(/((?:\\x[\da-fA-F]{2})+)|\\(.)/gs, (_, hex: string | undefined, letter: string) =>
    hex
      ? fromBytes(Uint8Array.from(hex.split("\\x").slice(1), (digits) => Number.parseInt(digits, 16)))
      : (ESCAPES[letter] ?? letter),
  );
}
