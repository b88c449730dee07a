/**
 * Safari throws once a page has changed its address 100 times in 30 seconds, which a key held down in Step does.
 * So after a burst, changes are made twice a second, and only the latest of those that waited.
 */
const WINDOW_MS = 30_000;
const BURST = 30;
const PAUSE_MS = 500;

let madeAt: number[] = [];
let waiting: (() => void) | undefined;

function flush(): void {
  const change = waiting;
  waiting = undefined;
  if (!change) return;
  madeAt = [...madeAt, performance.now()].slice(-BURST);
  change();
}

/** Takes a change that replaces the present address, and makes any earlier one needless. */
export function paceAddress(change: () => void): void {
  const scheduled = waiting !== undefined;
  waiting = change;
  if (performance.now() - (madeAt.at(-BURST) ?? -Infinity) > WINDOW_MS) flush();
  else if (!scheduled) setTimeout(flush, PAUSE_MS);
}

// A click may copy the address or leave it, and a change must not reach another entry of the history.
addEventListener("click", flush, { capture: true });
for (const type of ["popstate", "pushState"]) {
  addEventListener(type, () => {
    waiting = undefined;
  });
}
