import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, expectAccessible, expectNoSidewaysScroll, test } from "./fixtures.ts";
import { stepBoard } from "./step-board.ts";

const LINK = readFileSync("web/share/fixtures/link-v1.txt", "utf8").trim();

test("opens a stored link, and names what is wrong with one that is damaged or no longer matches", async ({
  page,
}) => {
  const step = stepBoard(page);
  await page.goto(LINK);
  await step.expectMoves(4);
  await expect(step.status).toContainText("Broken");

  for (const [link, cause] of [
    [LINK.slice(0, -7), "cut short or altered"],
    [LINK.replace("steps=1", "steps=7"), "in format 7"],
    [LINK.replace("threads=2", "threads=1"), "step 2 is not possible"],
    [LINK.replace("unlocked", "rate-limit"), "no longer matches"],
  ]) {
    await page.goto(link);
    await expect(step.status).toContainText(cause);
    await step.expectMoves(0);
  }
});

test("saves a trace, opens it by picker and by drop, and continues it", async ({ page }) => {
  await page.goto(LINK);
  await stepBoard(page).expectMoves(4);
  const saving = page.waitForEvent("download");
  await page.getByRole("button", { name: /^Save/ }).click();
  const text = readFileSync(await (await saving).path(), "utf8");

  await page.goto("/open");
  const choose = (name, content) =>
    page
      .getByLabel("Choose a trace file")
      .setInputFiles({ name, mimeType: "application/json", buffer: Buffer.from(content) });
  await choose("cut.json", text.slice(0, 200));
  await expect(page.getByRole("alert")).toContainText(
    "cut.json cannot be opened. The file is not valid JSON",
  );
  await expectAccessible(page);

  await choose("old.json", text.replaceAll('"GET"', '"GETEX"'));
  await expect(page.getByText("This trace no longer matches its lesson")).toBeVisible();

  const dataTransfer = await page.evaluateHandle(
    (content) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], "<b>课堂 1.json"));
      return transfer;
    },
    `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  );
  await page.dispatchEvent("h1", "drop", { dataTransfer });
  await expect(page.getByText("<b>课堂 1.json")).toBeVisible();
  await expect(page.getByTestId("balance")).toHaveText("100");
  await expectAccessible(page);

  await choose("empty.json", "");
  await expect(page.getByRole("alert")).toContainText("The file is empty");
  await page.getByRole("button", { name: "Continue in Step" }).click();
  await stepBoard(page).expectMoves(4);
});

test("lists a reply that differs in a replay", async ({ page }) => {
  const difference = { phase: "threads", seq: 1, command: ["GET", "balance"], expected: "200", actual: null };
  // A healthy Redis never differs, so the server's report is altered on its way to the page.
  await page.routeWebSocket("**/ws", (socket) => {
    socket.connectToServer().onMessage((data) => {
      const response = JSON.parse(String(data));
      const altered = {
        differences: [difference],
        comparison: { ...response.comparison, status: "differs" },
      };
      socket.send(JSON.stringify(response.type === "finished" ? { ...response, ...altered } : response));
    });
  });
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(LINK);
  await stepBoard(page).button("Replay on Redis").click();
  await expect(page.getByTestId("replay")).toContainText("1 reply differs");
  await expect(page.getByTestId("replay").getByRole("cell")).toHaveText(["GET balance", '"200"', "null"]);
  await expectNoSidewaysScroll(page);
});

test("opens the counterexample of a user's own file, with its code", async ({ page }) => {
  const args = ["explore", "examples/resent-incr/broken.ts", "--faults", "lost-reply=1", "--json"];
  const { stdout } = spawnSync(process.execPath, ["dist/node/cli.js", ...args]);
  await page.goto("/open");
  await page
    .getByLabel("Choose a trace file")
    .setInputFiles({ name: "search.json", mimeType: "application/json", buffer: stdout });
  await expect(page.locator(".trace")).toHaveAttribute("data-verdict", "broken");
  await expect(page.locator(".trace-side")).toContainText("redis.");
  await expect(page.getByText("racelab replay")).toBeVisible();
});
