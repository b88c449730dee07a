import { afterEach, expect, test, vi } from "vitest";
import * as z from "zod/mini";
import { createStored } from "./stored.ts";

const schema = z.object({ version: z.literal(1), count: z.number() });
const counted = (count) => ({ version: 1, count });

/** Two tabs that share one storage and hear no event from each other, as when one of them is asleep. */
function twoTabs(items = {}) {
  const storage = {
    full: false,
    getItem: (key) => items[key] ?? null,
    setItem(key, text) {
      if (storage.full) throw new Error("The quota has been exceeded");
      items[key] = text;
    },
  };
  vi.stubGlobal("localStorage", storage);
  return { items, storage, tabs: [0, 1].map(() => createStored("key", schema, counted(0))) };
}

afterEach(() => vi.unstubAllGlobals());

test("a tab sees what another stored, without being told", () => {
  const { tabs } = twoTabs();
  expect(tabs[1].get()).toEqual(counted(0));
  expect(tabs[0].set(counted(1))).toBe(true);
  expect(tabs[1].get()).toEqual(counted(1));
});

test("a value that full storage refuses is reported, and lasts in its own tab", () => {
  const { tabs, storage } = twoTabs();
  tabs[0].set(counted(1));
  storage.full = true;
  expect(tabs[0].set(counted(2))).toBe(false);
  expect(tabs.map((tab) => tab.get().count)).toEqual([2, 1]);
});

test.each(['{"version":2,"counts":[7]}', '{"version":1,"cou'])(
  "%s is kept aside, not overwritten",
  (text) => {
    const { tabs, items } = twoTabs({ key: text });
    expect(tabs[0].get()).toEqual(counted(0));
    tabs[0].set(counted(1));
    tabs[0].set(counted(2));
    expect(items).toEqual({ key: JSON.stringify(counted(2)), "key.unreadable": text });
  },
);
