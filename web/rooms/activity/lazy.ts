/** The screens that bring the engine with them, which a phone needs only when the class gets there. */
import { lazy } from "react";

export const Steering = lazy(async () => ({ default: (await import("./Steering.tsx")).Steering }));
export const SlideView = lazy(() => import("./SlideView.tsx"));
