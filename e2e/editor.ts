/** The playground's editor, as a test uses it. */
export const editor = (page) => page.getByRole("textbox", { name: "Scenario code" });

export async function write(page, code) {
  await editor(page).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(code);
}
