import type { Spans } from "./frames.ts";

/** "commands" and "unanswered" hold commands; the client of the second never got its reply. */
const KINDS = ["commands", "unanswered", "message", "expiry", "drop"] as const;

/** Times are by `performance.now`. */
export interface Entry {
  readonly kind: (typeof KINDS)[number];
  readonly connection: number;
  readonly database: number;
  readonly arrivedAt: number;
  readonly sentAt: number;
  readonly answeredAt: number;
  /** Its place in the order is not proven. */
  readonly approximate: boolean;
}

export interface Logged extends Entry {
  /** The number of its first command. Everything logged is numbered from 1. */
  readonly first: number;
  /** Views of the log's own memory, which later entries overwrite. */
  readonly sent: Buffer;
  readonly replies: Buffer;
}

const FIELDS = 11;
const POSITION = 8;

/** The latest traffic, as raw bytes in a ring. All its memory is taken at the start. */
export class TrafficLog {
  /** How many commands, transactions, messages and faults have ever been logged. */
  total = 0;
  /** The entries from `oldest` up to `next` are kept. */
  oldest = 0;
  next = 0;
  private readonly bytes: Buffer;
  private readonly fields: Float64Array;
  /** How many bytes have ever been written or skipped. */
  private position = 0;

  constructor(
    size = 16 * 2 ** 20,
    private readonly entries = 2 ** 16,
  ) {
    this.bytes = Buffer.alloc(size, 1);
    this.fields = new Float64Array(entries * FIELDS).fill(1);
  }

  add(entry: Entry, count: number, sent: Spans, replies: Spans): void {
    const { bytes, fields } = this;
    const size = sent.bytes + replies.bytes;
    this.total += count;
    // Nothing earlier is kept either, since a stretch with a gap in it would mislead.
    if (size > bytes.length) this.oldest = this.next;
    if (size > bytes.length) return;
    const room = bytes.length - (this.position % bytes.length);
    if (size > room) this.position += room;
    const start = this.position;
    this.position += size;
    while (this.oldest < this.next && this.isOverwritten(this.oldest)) this.oldest++;

    let at = start % bytes.length;
    for (const span of sent.list) at += span.buffer.copy(bytes, at, span.start, span.end);
    for (const span of replies.list) at += span.buffer.copy(bytes, at, span.start, span.end);
    let field = (this.next++ % this.entries) * FIELDS;
    fields[field++] = KINDS.indexOf(entry.kind);
    fields[field++] = entry.connection;
    fields[field++] = entry.database;
    fields[field++] = entry.arrivedAt;
    fields[field++] = entry.sentAt;
    fields[field++] = entry.answeredAt;
    fields[field++] = Number(entry.approximate);
    fields[field++] = this.total - count + 1;
    fields[field++] = start;
    fields[field++] = sent.bytes;
    fields[field] = replies.bytes;
  }

  at(index: number): Logged {
    const field = (offset: number) => this.fields[(index % this.entries) * FIELDS + offset] as number;
    const start = field(POSITION) % this.bytes.length;
    const middle = start + field(POSITION + 1);
    return {
      kind: KINDS[field(0)] as Entry["kind"],
      connection: field(1),
      database: field(2),
      arrivedAt: field(3),
      sentAt: field(4),
      answeredAt: field(5),
      approximate: field(6) === 1,
      first: field(7),
      sent: this.bytes.subarray(start, middle),
      replies: this.bytes.subarray(middle, middle + field(POSITION + 2)),
    };
  }

  /** The number of the oldest command that is kept. */
  get keptFrom(): number {
    return this.oldest < this.next ? this.at(this.oldest).first : this.total + 1;
  }

  private isOverwritten(index: number): boolean {
    const start = this.fields[(index % this.entries) * FIELDS + POSITION] as number;
    return this.next - index >= this.entries || this.position - start > this.bytes.length;
  }
}
