/** Counts the items that lie before `cursor`, by binary search. They must be in the order of the trace. */
export function countBefore<T>(items: readonly T[], cursor: number, seqOf: (item: T) => number): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (seqOf(items[middle] as T) < cursor) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function lastBefore<T extends { readonly seq: number }>(items: readonly T[], cursor: number) {
  return items[countBefore(items, cursor, (item) => item.seq) - 1];
}

/** The list under `key`, which is added if there is none. */
export function seriesOf<Key, T>(lists: Map<Key, T[]>, key: Key): T[] {
  const list = lists.get(key) ?? [];
  lists.set(key, list);
  return list;
}
