import type { Page, Response } from "@playwright/test";

export const FIRST_LOAD_BUDGET_KB = 150;

export interface Transfer {
  readonly path: string;
  readonly encoding: string | undefined;
  readonly bytes: number;
}

/** Everything that the home page fetches before any click, as a browser that takes only gzip receives it. */
export async function firstLoad(page: Page, url: string): Promise<Transfer[]> {
  const responses: Response[] = [];
  page.on("response", (response) => responses.push(response));
  await page.goto(url, { waitUntil: "networkidle" });
  return Promise.all(
    responses.map(async (response) => {
      const { headers } = await fetch(response.url(), {
        method: "HEAD",
        headers: { "accept-encoding": "gzip" },
      });
      return {
        path: new URL(response.url()).pathname,
        encoding: headers.get("content-encoding") ?? undefined,
        bytes: Number(headers.get("content-length") ?? Number.NaN),
      };
    }),
  );
}

export const kilobytes = (transfers: readonly Transfer[]) =>
  transfers.reduce((sum, { bytes }) => sum + bytes, 0) / 1000;
