import { useCallback, useEffect, useRef, useState } from "react";

export interface Task<T> {
  readonly status: "idle" | "running" | "done" | "cancelled" | "failed";
  /** Counts the starts, so it can serve as a React key. */
  readonly run: number;
  /** The value that the work last reported. It is kept after a cancel or a failure. */
  readonly value?: T | undefined;
  readonly error?: unknown;
}

export type Work<T> = (report: (value: T) => void, signal: AbortSignal) => Promise<unknown>;

/** Runs one piece of long work at a time. Starting another, or unmounting, aborts the one in progress. */
export function useTask<T>() {
  const [job, setJob] = useState<Task<T>>({ status: "idle", run: 0 });
  const running = useRef<AbortController>(undefined);

  const start = useCallback((work: Work<T>) => {
    running.current?.abort();
    running.current = new AbortController();
    const { signal } = running.current;
    const update = (patch: Partial<Task<T>>) => {
      if (!signal.aborted) setJob((job) => ({ ...job, ...patch }));
    };
    setJob(({ run }) => ({ status: "running", run: run + 1 }));
    work((value) => update({ value }), signal).then(
      () => update({ status: "done" }),
      (error: unknown) => update({ status: "failed", error }),
    );
  }, []);

  const cancel = useCallback(() => {
    running.current?.abort();
    setJob((job) => (job.status === "running" ? { ...job, status: "cancelled" } : job));
  }, []);

  useEffect(() => () => running.current?.abort(), []);

  return { job, start, cancel };
}
