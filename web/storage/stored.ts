import { createStore, type Store } from "./store.ts";

/**
 * A store kept in localStorage and shared between tabs. What `schema` does not accept reads as `empty`.
 * Where the browser refuses storage, the value lasts as long as the page.
 */
export function createStored<T>(key: string, schema: { parse(stored: unknown): T }, empty: T): Store<T> {
  const read = () => {
    try {
      return schema.parse(JSON.parse(localStorage.getItem(key) ?? "null"));
    } catch {
      return empty;
    }
  };
  const store = createStore(read());
  globalThis.addEventListener?.("storage", (event) => {
    if (event.key === key) store.set(read());
  });
  return {
    ...store,
    set(value) {
      store.set(value);
      try {
        localStorage.setItem(key, JSON.stringify(value));
      } catch {
        // Storage is blocked or full.
      }
    },
  };
}
