import { expect, test } from "vitest";
import { diffCode, hunksOf } from "./diff.ts";

test("a line that is only indented further is kept", () => {
  expect(diffCode("read\nwrite\nlog\n", "lock\n  read\n  write\n")).toEqual([
    { change: "added", line: 0 },
    { change: "kept", line: 1 },
    { change: "kept", line: 2 },
    { change: "removed", line: 2 },
  ]);
});

test("lines far from any change are left out", () => {
  const lines = (text) => [...text].join("\n");
  const hunks = hunksOf(diffCode(lines("abcdefg"), lines("XabcdefgY")));
  expect(hunks.map((hunk) => hunk.map(({ line }) => line))).toEqual([
    [0, 1, 2],
    [6, 7, 8],
  ]);
});
