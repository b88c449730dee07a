import { expect, test } from "vitest";
import { diffCode } from "./diff.ts";

test("a line that is only indented further is kept", () => {
  expect(diffCode("read\nwrite\nlog\n", "lock\n  read\n  write\n")).toEqual([
    { change: "added", line: 0 },
    { change: "kept", line: 1 },
    { change: "kept", line: 2 },
    { change: "removed", line: 2 },
  ]);
});
