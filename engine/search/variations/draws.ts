/** Small random draws collide, and reach their extremes. */
import type { BehaviourNode, Edge } from "../../thread/behaviour.ts";
import { BIASED_DRAWS, BIASES, type DrawBias } from "../../thread/draw-bias.ts";
import { distinctHistories, historiesOf } from "../../thread/histories.ts";
import { whenKnown } from "../../thread/unknown-edge.ts";
import type { Case, Variation } from "../case.ts";

/** How many places in a thread's sequence of draws are biased, each in cases of its own. */
const MAX_PLACES = 6;

export const biasedDraws: Variation = async ({ behaviours, bounds }, base, { traits }) => {
  if (!traits.includes("draws") || base.opening.some(({ kind }) => kind === "draws")) return [];
  const histories = distinctHistories(
    historiesOf(behaviours)
      .map(sinceThreadsBegan)
      .filter((path) => path.some(({ reaction }) => reaction.drew) && path[0]?.input.kind !== "conditions"),
  );
  // One thread has nobody to collide with.
  const biases = bounds.threads > 1 ? BIASES : (["low", "high"] as const);
  const cases: Case[] = [];
  for (const from of placesIn(histories)) {
    if (!(await matters(histories, from))) continue;
    for (const bias of biases)
      cases.push({ ...base, opening: [...base.opening, { kind: "draws", bias, from }] });
  }
  return cases;
};

/** With `oneProcess`, a history begins with `setup`. A history of `setup` alone comes out empty. */
function sinceThreadsBegan(path: Edge[]): Edge[] {
  if (path[0]?.from.behaviour.role.kind === "thread") return path;
  const begins = ({ input }: Edge) =>
    input.kind === "conditions" || (input.kind === "enter" && input.role.kind === "threads");
  return path.some(begins) ? path.slice(path.findIndex(begins)) : [];
}

/** Where each run of draws begins. A long run, such as a token's, may end with the draw that matters. */
function placesIn(histories: readonly Edge[][]): number[] {
  const places = histories
    .flat()
    .flatMap(({ reaction: { drew } }) =>
      drew ? [drew.from, Math.max(drew.from, drew.to - BIASED_DRAWS)] : [],
    );
  return [...new Set(places)].sort((a, b) => a - b).slice(0, MAX_PLACES);
}

/** Libraries draw numbers that they do not use, such as a jitter that is switched off. */
async function matters(histories: readonly Edge[][], from: number): Promise<boolean> {
  for (const path of histories) {
    for (const bias of ["low", "high"] as const)
      if (await whenKnown(() => departs(path, { bias, from }))) return true;
  }
  return false;
}

function departs(path: readonly Edge[], draws: DrawBias): boolean {
  let biased: BehaviourNode | undefined;
  return path.some(({ from, to, input, now }) => {
    biased ??= from.behaviour.follow(from, { kind: "conditions", draws }, now).to;
    biased = biased.behaviour.follow(biased, input, now).to;
    return biased.signature !== to.signature;
  });
}
