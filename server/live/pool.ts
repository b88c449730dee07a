import pLimit from "p-limit";
import type { Backend } from "../backends/backend.ts";
import { Link } from "./link.ts";

/** More at once would overflow Redis's backlog of connections to accept. */
const OPENING_AT_ONCE = 64;
const KEPT_WARM = 16;
const TRIM_EVERY_MS = 30_000;

/** Connections between runs. A race that had to open its own would begin as a queue of handshakes. */
export class Pool {
  private readonly idle = new Set<Link>();
  private readonly opening = pLimit(OPENING_AT_ONCE);
  /** The fewest that were idle since the last trim, which is how many were never needed. */
  private spare = 0;
  private readonly trimmer = setInterval(() => this.trim(), TRIM_EVERY_MS).unref();

  constructor(private readonly backend: Backend) {}

  /** All of them, or none. */
  async take(count: number): Promise<Link[]> {
    const links: Link[] = [];
    for (const link of this.idle) {
      if (links.length === count) break;
      this.idle.delete(link);
      links.push(link);
    }
    this.spare = Math.min(this.spare, this.idle.size);
    const failures: unknown[] = [];
    const open = async () => {
      try {
        if (failures.length === 0) links.push(await Link.open(this.backend));
      } catch (error) {
        failures.push(error);
      }
    };
    await Promise.all(Array.from({ length: count - links.length }, () => this.opening(open)));
    if (failures.length === 0) return links;
    // Keeping them could leave Redis with no connection to spare for anybody else.
    await Promise.all(links.map((link) => link.drop()));
    throw failures[0];
  }

  async warmUp(): Promise<void> {
    for (const link of await this.take(KEPT_WARM)) this.give(link);
  }

  /** The link must have no watch or subscription. */
  give(link: Link): void {
    link.onMessage = undefined;
    link.onLost = () => this.idle.delete(link);
    this.idle.add(link);
  }

  async close(): Promise<void> {
    clearInterval(this.trimmer);
    await this.dropIdle();
  }

  /** For when Redis may have gone without a word or become a replica, leaving them all useless. */
  async dropIdle(): Promise<void> {
    await this.drop(this.idle.size);
  }

  private trim(): void {
    void this.drop(this.spare - KEPT_WARM);
    this.spare = this.idle.size;
  }

  private drop(count: number): Promise<unknown> {
    const links = [...this.idle].slice(0, Math.max(count, 0));
    for (const link of links) this.idle.delete(link);
    return Promise.all(links.map((link) => link.drop()));
  }
}
