import { useEffect, useState } from "react";

export interface Loader<Key extends readonly string[], T> {
  /** Returns the value if it has been loaded, without starting to load it. */
  peek(...key: Key): T | undefined;
  load(...key: Key): Promise<T>;
}

export function createLoader<Key extends readonly string[], T>(
  fetch: (...key: Key) => Promise<T>,
): Loader<Key, T> {
  const loaded = new Map<string, T>();
  const peek = (...key: Key) => loaded.get(key.join("/"));
  return {
    peek,
    async load(...key) {
      const value = peek(...key) ?? (await fetch(...key));
      loaded.set(key.join("/"), value);
      return value;
    },
  };
}

/**
 * Returns undefined until loaded, and throws a failure to the nearest Boundary. Unlike Suspense, it leaves the page
 * in place meanwhile, and shows the result the moment it arrives.
 */
export function useLoaded<Key extends readonly string[], T>(
  loader: Loader<Key, T>,
  ...key: Key
): T | undefined {
  const [, setArrived] = useState<T>();
  useEffect(() => {
    loader.load(...key).then(setArrived, (error: unknown) =>
      setArrived(() => {
        throw error;
      }),
    );
    // biome-ignore lint/correctness/useExhaustiveDependencies: the key's parts are the dependencies
  }, key);
  return loader.peek(...key);
}
