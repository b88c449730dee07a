import { expect, type Page } from "@playwright/test";

/** Step's controls, as a test uses them. */
export function stepBoard(page: Page) {
  const board = page.locator(".step-board");
  const card = (number: number) => board.getByRole("listitem", { name: `T${number}`, exact: true });
  const button = (name: string | RegExp) => page.getByRole("button", { name });

  /** Clicks, and waits until the position has changed. */
  const press = async (target: ReturnType<typeof button>) => {
    const before = await board.getAttribute("data-moves");
    await target.click();
    await expect(board).not.toHaveAttribute("data-moves", String(before));
  };
  return {
    card,
    button,
    press,
    status: page.getByTestId("step-status"),
    click: (name: string | RegExp) => press(button(name)),
    async run(...numbers: number[]) {
      for (const number of numbers) await press(card(number).locator(".thread-next").first());
    },
    expectMoves: (moves: number) => expect(board).toHaveAttribute("data-moves", String(moves)),
  };
}
