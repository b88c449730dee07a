import { expect, test } from "vitest";
import { phrasebook } from "./phrasebook.ts";

const translate = phrasebook({
  paid: "已扣款",
  "It stopped.": "它停了。",
  'There is no "{}" (see {}).': "见{2}：没有“{1}”。",
  '"{}" threw: {}': "“{1}”抛出了：{+2}",
});

test("a phrase is translated whole, with its values put back as they are", () => {
  expect(translate("paid")).toBe("已扣款");
  expect(translate('There is no "paid" (see $& {1}).')).toBe("见$& {1}：没有“paid”。");
});

test("phrases may follow one another", () => {
  expect(translate("It stopped. It stopped.")).toBe("它停了。它停了。");
});

test("a value may itself be a phrase", () => {
  expect(translate('"check" threw: There is no "x" (see y).')).toBe("“check”抛出了：见y：没有“x”。");
});

test.each(["unpaid", "constructor", "", `"${'" threw: '.repeat(5000)}`])(
  "text that no phrase fits stays (%#)",
  (text) => {
    expect(translate(text)).toBe(text);
  },
);
