import type { Page } from "@playwright/test";

export const FIRST_LOAD_BUDGET_KB = 150;

const QUIET_MS = 500;

export interface Transfer {
  readonly path: string;
  readonly encoding: string | undefined;
  readonly bytes: number;
}

/** Everything that the home page fetches before any click, as a browser that takes only gzip receives it. */
export async function firstLoad(page: Page, url: string): Promise<Transfer[]> {
  const fetched: string[] = [];
  // A lazily loaded file is asked for twice, and Playwright does not tell which answers came from the cache.
  const devtools = await page.context().newCDPSession(page);
  devtools.on(
    "Network.responseReceived",
    ({ response }) => response.fromDiskCache || fetched.push(response.url),
  );
  await devtools.send("Network.enable");
  await page.goto(url);
  // On a busy machine the network also falls idle before the script has run and asked for the lessons' files.
  await page.locator(".start-line").waitFor();
  for (let seen = -1; seen < fetched.length; await page.waitForTimeout(QUIET_MS)) seen = fetched.length;
  return Promise.all(
    fetched.map(async (file) => {
      const { headers } = await fetch(file, {
        method: "HEAD",
        headers: { "accept-encoding": "gzip" },
      });
      return {
        path: new URL(file).pathname,
        encoding: headers.get("content-encoding") ?? undefined,
        bytes: Number(headers.get("content-length") ?? Number.NaN),
      };
    }),
  );
}

export const kilobytes = (transfers: readonly Transfer[]) =>
  transfers.reduce((sum, { bytes }) => sum + bytes, 0) / 1000;
