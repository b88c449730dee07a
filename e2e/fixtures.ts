import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import { type BuiltServer, startBuiltServer } from "../tooling/built-server.ts";

export { expect };

/** Collects what a page must never do: log an error, throw, or ask another origin for anything. */
export function watchForProblems(page: Page, problems: string[] = []): string[] {
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(String(error.stack)));
  page.on("request", (request) => {
    const url = new URL(request.url());
    const foreign = url.protocol.startsWith("http") && url.origin !== new URL(page.url()).origin;
    if (foreign && !request.isNavigationRequest()) problems.push(`Request to ${url}`);
  });
  return problems;
}

export const testWithServer = base.extend<object, { server: BuiltServer }>({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await startBuiltServer();
      await use(server);
      await server.stop();
    },
    { scope: "worker" },
  ],
});

export const test = testWithServer.extend<{ problems: string[] }>({
  baseURL: ({ server }, use) => use(server.url),
  /** A test that causes errors on purpose takes them out of this list. */
  problems: [
    async ({ page }, use) => {
      const problems = watchForProblems(page);
      await use(problems);
      expect(problems).toEqual([]);
    },
    { auto: true },
  ],
});

export async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))).toEqual([]);
}

export async function expectNoSidewaysScroll(page: Page) {
  const overflow = () => document.documentElement.scrollWidth - document.documentElement.clientWidth;
  expect(await page.evaluate(overflow)).toBe(0);
}
