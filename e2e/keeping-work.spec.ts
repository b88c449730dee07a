import { readFileSync } from "node:fs";
import { decodeCode, encodeCode } from "../web/playground/code-link.ts";
import { editor, write } from "./editor.ts";
import { expect, test } from "./fixtures.ts";
import { stepBoard } from "./step-board.ts";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const tab = (page, name) => page.getByRole("tab", { name });
const storedDraft = (page) => page.evaluate(() => JSON.parse(localStorage["racelab.drafts"]).code.blank);
const codeIn = (link) => decodeCode(link.split("#code=")[1]);
const fixture = (name) => readFileSync(`web/playground/fixtures/${name}.v1.json`, "utf8");

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

async function copyLink(page) {
  await page.getByRole("button", { name: /Copy link|Link copied/ }).click();
  await expect(button(page, "Link copied")).toBeVisible();
  return page.evaluate(() => navigator.clipboard.readText());
}

test("links, Back, Undo and a second tab never replace a draft unasked", async ({ page, context }) => {
  await page.goto("/playground");
  const unedited = await copyLink(page);
  await write(page, "// mine");
  expect(codeIn(await copyLink(page))).toBe("// mine");

  await test.step("a link pasted into the open tab shows its code, and Back and Forward follow", async () => {
    await page.goto(unedited);
    await expect(editor(page)).toContainText("a visit was lost");
    await page.goBack();
    await expect(editor(page)).toHaveText("// mine");
    await page.goForward();
    await write(page, "// theirs, edited");
    expect(await storedDraft(page)).toBe("// mine");
  });

  await test.step("Undo stays within the draft, and Back returns to the borrowed edits", async () => {
    await button(page, "Back to my draft").click();
    await editor(page).press("ControlOrMeta+z");
    await expect(editor(page)).toHaveText("// mine");
    expect(await storedDraft(page)).toBe("// mine");
    await page.goBack();
    await expect(editor(page)).toHaveText("// theirs, edited");
    await button(page, "Back to my draft").click();
  });

  await test.step("an older tab keeps its edits apart", async () => {
    const newer = await context.newPage();
    await newer.goto("/playground");
    await write(newer, "// an hour's work");
    await expect(page.getByText("This is not your saved draft")).toBeVisible();
    await write(page, "// older");
    expect(await storedDraft(newer)).toBe("// an hour's work");
    await button(page, "Replace my draft with this").click();
    expect(await storedDraft(page)).toBe("// older");
    await expect(editor(newer)).toHaveText("// an hour's work");
  });

  await test.step("with storage full, the page says so, and the address keeps the edit", async () => {
    await page.evaluate(() => {
      for (let size = 2 ** 23, key = 0; size >= 1; ) {
        try {
          localStorage.setItem(key++, "x".repeat(size));
        } catch {
          size /= 2;
        }
      }
    });
    const long = `// ${"too much to store ".repeat(9)}`.trim();
    await write(page, long);
    await expect(page.getByText("storage is full")).toBeVisible();
    await expect.poll(() => codeIn(page.url())).toBe(long);
    await page.reload();
    await expect(editor(page)).toHaveText(long);
  });
});

test("a draft and links of the first release open", async ({ page }) => {
  await page.addInitScript((drafts) => localStorage.setItem("racelab.drafts", drafts), fixture("drafts"));
  await page.goto("/playground?lesson=unlocked&variant=default");
  await expect(editor(page)).toContainText("计数");
  await page.goto("/playground?lesson=unlocked&variant=default&mode=step");
  await expect(stepBoard(page).card(1)).toContainText("GET balance");
  await page.goto(`/playground?exercise=deadlock#code=${JSON.parse(fixture("code-link")).link}`);
  await expect(editor(page)).toContainText("计数");
  await page.goto(`/playground#code=${encodeCode("// theirs").slice(0, -2)}`);
  await expect(page.getByRole("alert").first()).toContainText("damaged");
  await expect(editor(page)).toContainText("计数");
});

test("Back and the mode tabs return to the same results and settings", async ({ page }) => {
  let races = 0;
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => (races += payload.includes('"race"'))),
  );
  await page.goto("/?threads=13");
  await button(page, "Compare all").click();
  await page.getByRole("region", { name: "Lua atomic", exact: true }).getByRole("button").first().click();
  const saving = page.waitForEvent("download");
  await button(page, "Save trace").click();
  await button(page, "Continue in Step").click();
  await expect(page.locator(".step-board")).toBeVisible();
  await page.goBack();
  await expect(button(page, "Save trace")).toBeVisible();
  await page.getByRole("link", { name: "Lessons", exact: true }).click();
  await page.goBack();
  await page.goBack();
  await expect(page.locator(".comparison .trace")).toHaveCount(3);
  await tab(page, "Step").click();
  await expect(page.getByRole("spinbutton", { name: "Threads" })).toHaveValue("2");
  await tab(page, "Race").click();
  await expect(page.getByRole("spinbutton", { name: "Threads" })).toHaveValue("13");
  await expect(page.locator(".comparison .trace")).toHaveCount(3);
  expect(races).toBe(3);

  await button(page, "More").click();
  await page.getByLabel("Jitter").fill("5000");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("Jitter must be");
  await button(page, "Back to defaults").click();
  await expect(page.getByLabel("Jitter")).toHaveValue("0");
  await expect(page.getByRole("alert")).toHaveCount(0);

  await page.getByRole("link", { name: "Open a trace" }).click();
  await page.getByLabel("Choose a trace file").setInputFiles(await (await saving).path());
  await button(page, "Continue in Step").click();
  await expect(page.locator(".step-board")).toBeVisible();
  await page.goBack();
  await expect(page.locator(".trace-name")).toContainText("lua-atomic");
});
