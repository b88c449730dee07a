const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Aborts at Ctrl-C, so that the command can clean up. The handlers are never removed, because npm sends the signal a second time. */
export function interrupted(): AbortSignal {
  const controller = new AbortController();
  for (const signal of SIGNALS) process.on(signal, () => controller.abort());
  return controller.signal;
}
