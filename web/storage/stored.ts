import { createStore, type Store } from "./store.ts";

export interface Stored<T> extends Store<T> {
  /** Returns false if storage is blocked or full. The value then lasts only until another tab stores one. */
  set(value: T): boolean;
}

/**
 * A store kept in localStorage and shared between tabs. What `schema` does not accept, such as a later release's
 * format, reads as `empty`, and is moved to `<key>.unreadable` instead of being overwritten.
 */
export function createStored<T>(key: string, schema: { parse(stored: unknown): T }, empty: T): Stored<T> {
  const { subscribe, set: announce } = createStore(empty);
  let known: { text: string | null; value: T; unreadable?: string } = { text: null, value: empty };

  // Storage is read on every call, because a tab that was asleep may have missed the event of a change.
  function get(): T {
    let text = known.text;
    try {
      text = localStorage.getItem(key);
      if (text !== known.text)
        known = { text, value: text === null ? empty : schema.parse(JSON.parse(text)) };
    } catch {
      if (text !== null && text !== known.text) known = { text, value: empty, unreadable: text };
    }
    return known.value;
  }

  function set(value: T): boolean {
    get();
    const text = JSON.stringify(value);
    try {
      if (known.unreadable) localStorage.setItem(`${key}.unreadable`, known.unreadable);
      localStorage.setItem(key, text);
      known = { text, value };
      return true;
    } catch {
      known = { ...known, value };
      return false;
    } finally {
      announce(value);
    }
  }

  for (const event of ["storage", "pageshow"]) globalThis.addEventListener?.(event, () => announce(get()));
  return { get, set, subscribe };
}
