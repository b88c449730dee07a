import { frames, type Sandbox } from "./sandbox.ts";

/** An `AsyncLocalStorage` that keeps its values in the run's frame. Every run would leave real ones behind, and each of those slows every promise. */
export function localStorageClass(sandbox: Sandbox) {
  const frameWith = (storage: object, value: unknown) => ({
    sandbox,
    locals: new Map(frames.getStore()?.locals).set(storage, value),
  });
  return class AsyncLocalStorage<Value> {
    getStore(): Value | undefined {
      return frames.getStore()?.locals?.get(this) as Value | undefined;
    }
    run<T>(value: unknown, callback: (...values: unknown[]) => T, ...values: unknown[]): T {
      return frames.run(frameWith(this, value), callback, ...values);
    }
    exit<T>(callback: (...values: unknown[]) => T, ...values: unknown[]): T {
      return this.run(undefined, callback, ...values);
    }
    enterWith(value: unknown): void {
      frames.enterWith(frameWith(this, value));
    }
    disable(): void {
      this.enterWith(undefined);
    }
  };
}
