/**
 * The rules of scheduling are synchronous, for speed, but running a thread's code or loading Lua is not.
 * A rule that needs either throws this, having changed nothing, and is tried again afterwards.
 */
export class UnknownEdge {
  constructor(readonly learn: () => Promise<unknown>) {}
}

export async function whenKnown<T>(rule: () => T): Promise<T> {
  for (;;) {
    try {
      return rule();
    } catch (thrown) {
      if (!(thrown instanceof UnknownEdge)) throw thrown;
      await thrown.learn();
    }
  }
}
