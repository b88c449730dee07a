/**
 * The build turns every `import()` into a call of the global `loadPart` (see tooling/lazy-parts.ts), so each
 * entry module imports this one first.
 *
 * A browser may remember a failed import, and the failed imports of its dependencies, until the page is
 * reloaded. So nothing is imported before all of its files are in the cache. During an outage the promise
 * stays pending, and whatever waits for it keeps its state.
 */
import { prefetch } from "./prefetch.ts";

const sheets = new Map<string, Promise<unknown>>();

function addStylesheet(href: string): Promise<unknown> {
  const added =
    sheets.get(href) ??
    new Promise((onload, reject) => {
      const onerror = () => reject(new Error(`${href} could not be loaded`));
      document.head.append(
        Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }),
      );
    });
  sheets.set(href, added);
  return added;
}

/** Takes the module's file, then the scripts, stylesheets and WebAssembly that it needs. */
async function loadPart(module: string, ...needs: string[]): Promise<unknown> {
  const urlOf = (file: string) => new URL(file, import.meta.url).href;
  await Promise.all([module, ...needs].map(urlOf).map(prefetch));
  await Promise.all(
    needs
      .filter((file) => file.endsWith(".css"))
      .map(urlOf)
      .map(addStylesheet),
  );
  return import(/* @vite-ignore */ urlOf(module));
}

Object.assign(globalThis, { loadPart });
