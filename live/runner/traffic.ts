/** The commands on their way to Redis and back, blocking ones aside. */
export class Traffic {
  private readonly inFlight = new Set<number>();
  private readonly waiting: { readonly upTo: number; readonly action: () => void }[] = [];
  private sent = 0;

  get size(): number {
    return this.inFlight.size;
  }

  /** Notes that a command has been sent. Returns the function to call once its reply has been handled. */
  depart(): () => void {
    const number = ++this.sent;
    this.inFlight.add(number);
    return () => {
      this.inFlight.delete(number);
      if (this.waiting.length > 0) this.release();
    };
  }

  /** Calls `action` once all that is on its way now has come back. */
  afterCurrent(action: () => void): void {
    this.waiting.push({ upTo: this.sent, action });
    this.release();
  }

  drained(): Promise<void> {
    return new Promise((resolve) => this.afterCurrent(resolve));
  }

  private release(): void {
    const [oldest = Number.POSITIVE_INFINITY] = this.inFlight;
    while (this.waiting[0] && this.waiting[0].upTo < oldest) this.waiting.shift()?.action();
  }
}
