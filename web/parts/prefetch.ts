/**
 * Brings built files into the browser's cache, however long the server is away. It runs in the page and in
 * its workers, so it uses neither the DOM nor React.
 */

/** Why a file has not arrived. It is "missing" when the server has another build than the page. */
export type Delay = "unreachable" | "missing";

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 2000;
const FIRST_PATIENCE_MS = 8000;

const downloads = new Map<string, Promise<void>>();
const listeners = new Set<(url: string, delay: Delay | undefined) => void>();

/** The listener hears of each failed attempt, and of a delayed file's arrival, when `delay` is undefined. */
export function onDelay(listener: (url: string, delay: Delay | undefined) => void): void {
  listeners.add(listener);
}

/** Resolves once the whole file has been received, and never rejects. */
export function prefetch(url: string): Promise<void> {
  const started = downloads.get(url) ?? keepTrying(url);
  downloads.set(url, started);
  return started;
}

async function keepTrying(url: string): Promise<void> {
  let patience = FIRST_PATIENCE_MS;
  for (let failures = 0; ; failures++) {
    const silence = new AbortController();
    const delay = await attempt(url, patience, silence);
    if (delay || failures > 0) for (const listener of listeners) listener(url, delay);
    if (!delay) return;
    // A slow network looks like a silent one, so the next attempt gets longer.
    if (silence.signal.aborted) patience *= 1.5;
    const pause = Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS);
    await new Promise((resolve) => setTimeout(resolve, pause * (0.5 + Math.random())));
  }
}

async function attempt(url: string, patience: number, silence: AbortController): Promise<Delay | undefined> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const heard = () => {
    clearTimeout(timer);
    timer = setTimeout(() => silence.abort(), patience);
  };
  try {
    heard();
    const { ok, status, body } = await fetch(url, { signal: silence.signal });
    const reader = body?.getReader();
    while (reader && !(await reader.read()).done) heard();
    if (ok) return undefined;
    return status === 404 ? "missing" : "unreachable";
  } catch {
    return "unreachable";
  } finally {
    clearTimeout(timer);
  }
}
