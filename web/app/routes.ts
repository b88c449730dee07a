import type { ComponentType } from "react";

interface PageRoute {
  /** A wouter pattern. The page reads its parts with `useParams`. */
  readonly path: string;
  readonly page: ComponentType;
}

/** Every page but the home page is `lazy(() => import(…))`, which keeps the first load small. */
export const routes: readonly PageRoute[] = [];
