import { fileURLToPath } from "node:url";

const source = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** Lessons import the package by name, so that their text also runs as a user's own file. */
export const aliases = [
  { find: /^racelab$/, replacement: source("engine/scenario/scenario.ts") },
  { find: /^racelab\/kit$/, replacement: source("lessons/kit/index.ts") },
];
