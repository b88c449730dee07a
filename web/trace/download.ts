/** How long a download's URL is kept, so that a slow browser has time to begin saving. */
const KEEP_MS = 60_000;

export function download(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}
