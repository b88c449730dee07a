import { RefusedError } from "../../engine/scenario/errors.ts";
import type { Host } from "../../engine/scenario/host.ts";

/** One run of a user's code. Its virtual globals are made from this, whichever engine runs the code. */
export abstract class Scope {
  abstract readonly host: Host;
  private readonly parts = new Map<unknown, unknown>();

  /** This run's own `make(this)`, made when first asked for: most runs need few of their globals. */
  own<Part>(make: (scope: this) => Part): Part {
    if (!this.parts.has(make)) this.parts.set(make, make(this));
    return this.parts.get(make) as Part;
  }

  /** The same run as seen through another host. It makes parts of its own, except for those in `kept`. */
  through(host: Host, kept: readonly ((scope: this) => unknown)[]): this {
    const parts = new Map(kept.map((make) => [make, this.own(make)]));
    return Object.create(this, { host: { value: host }, parts: { value: parts } });
  }

  /** Fails the whole job, even if the code catches the error that this throws. */
  refuse(reason: string): never {
    throw new RefusedError(this.report(reason));
  }

  /** Fails the whole job without throwing, and gives the message that the user will see. */
  report(reason: string): string {
    this.host.refuse(reason);
    return reason;
  }

  /** Runs a callback that has no caller. As in Node, an error that escapes it ends the thread. */
  guard(callback: () => unknown): void {
    try {
      callback();
    } catch (error) {
      this.host.fail(error);
    }
  }
}
