import { startBuiltServer } from "../tooling/built-server.ts";
import { expect, test } from "./fixtures.ts";

test("a frozen server is noticed within ten seconds of the page's clock, and so is its return", async ({
  page,
  problems,
}) => {
  const server = await startBuiltServer({ args: ["--redis", "builtin"] });
  const badge = page.getByTestId("backend");
  try {
    const opening = page.waitForEvent("websocket");
    await page.clock.install();
    await page.goto(server.url);
    const socket = await opening;
    await expect(badge).toContainText("Built-in");
    for (let round = 0; round < 4; round++) {
      const pong = socket.waitForEvent("framereceived");
      await page.clock.runFor(4000);
      await pong;
    }
    expect(socket.isClosed()).toBe(false);

    process.kill(server.pid, "SIGSTOP");
    await page.clock.runFor(10_000);
    expect(await badge.textContent()).toContain("Server unreachable");
    process.kill(server.pid, "SIGCONT");
    await expect(badge).toContainText("Built-in");
    await page.goto("about:blank");
  } finally {
    await server.stop("SIGKILL");
  }
  expect(problems.splice(0).filter((problem) => !/WebSocket/.test(problem))).toEqual([]);
});
