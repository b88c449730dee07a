import { InputError } from "../scenario/errors.ts";
import { LONG_WHILE } from "../schedule/deadline.ts";
import { FAULTS, type FaultBudget, faultsFor, MAX_FAULTS, REPLICA_LAG } from "../schedule/faults.ts";
import { AssumptionFailed, Machine } from "../schedule/machine.ts";
import { setUp } from "../schedule/setup-and-check.ts";
import { Behaviours } from "../thread/behaviour.ts";
import type { Program } from "../thread/program.ts";
import { checkRetries } from "../thread/retry-check.ts";
import { PROPERTIES } from "../trace/property.ts";
import type { Subject } from "../trace/trace.ts";
import { Search } from "./bfs.ts";
import { confirm } from "./counterexamples.ts";
import { tally } from "./counts.ts";
import { LimitCheck, type Supervision } from "./limits.ts";
import { ALL_REDUCTIONS, type Reductions } from "./reductions.ts";
import { type Bounds, DEFAULT_LIMITS, type Limits, type SearchReport } from "./report.ts";
import { vacuityWarnings } from "./vacuity.ts";

export interface ExploreOptions extends Supervision {
  /** None unless given. */
  readonly faults?: FaultBudget | undefined;
  readonly limits?: Partial<Limits> | undefined;
  readonly reductions?: Partial<Reductions> | undefined;
}

/** Searches every schedule within the fault budget. */
export async function explore(program: Program, options: ExploreOptions = {}): Promise<SearchReport> {
  const { subject } = program;
  const bounds = boundsOf(subject, options);
  const limitCheck = new LimitCheck(bounds.limits, options, options.limits?.depth === undefined);
  const behaviours = new Behaviours(program);
  try {
    const search = await searchAll(
      behaviours,
      bounds.faults,
      { ...ALL_REDUCTIONS, ...options.reductions },
      limitCheck,
    );
    const { states } = search.graph;
    // The lessons' own tests checkRetries them, so that every learner's search need not.
    if (subject.origin.kind === "file") await checkRetries(behaviours, () => limitCheck.allows(states, 0));
    const { stoppedBy } = limitCheck;
    const { leads, ...counts } = tally(search, !stoppedBy);
    // The scenario's own check comes first: it says what went wrong, where the others say how.
    leads.sort((a, b) => PROPERTIES.indexOf(a.property) - PROPERTIES.indexOf(b.property));
    const found = await confirm(program, leads);
    const violations = found.filter(({ property }) => subject.judgedBy.includes(property));
    const verdict = violations.length > 0 ? "broken" : stoppedBy ? "incomplete" : "holds";
    return {
      verdict,
      ...(verdict === "holds" && vacuityWarnings(search.machine)),
      bounds: {
        ...bounds,
        ...(!search.machine.mode.timeless && !faultless(bounds.faults) && { longWhileMs: LONG_WHILE }),
        limits: limitCheck.limits,
      },
      ...{ ...(stoppedBy && { stoppedBy }), states, elapsedMs: Math.round(limitCheck.elapsedMs) },
      ...{ ...counts, violations, observations: found.filter((one) => !violations.includes(one)) },
    };
  } finally {
    behaviours.dispose();
  }
}

/** Searches with no fault, and then with one fault of each kind that can strike the scenario. */
export async function exploreEachFault(
  program: Program,
  options: Omit<ExploreOptions, "faults"> = {},
): Promise<SearchReport[]> {
  const reports: SearchReport[] = [];
  for (const faults of [{}, ...faultsFor(program.subject.nodes).map((fault) => ({ [fault]: 1 }))]) {
    reports.push(await explore(program, { ...options, faults }));
  }
  return reports;
}

/** The first broken search, or else the first incomplete one, or else the first. */
export function worstOf(reports: readonly SearchReport[]): SearchReport {
  const rank = ({ verdict }: SearchReport) => ["holds", "incomplete", "broken"].indexOf(verdict);
  return reports.reduce((worst, report) => (rank(report) > rank(worst) ? report : worst));
}

/** Assumes the most, and starts again with less whenever the code turns out to read `id` or the clock. */
async function searchAll(
  behaviours: Behaviours,
  faults: FaultBudget,
  reductions: Reductions,
  limitCheck: LimitCheck,
): Promise<Search> {
  const { nodes } = await setUp(behaviours.program, faults.failover ? REPLICA_LAG : 0);
  const assumed = {
    symmetric: reductions.symmetry,
    relativeTime: reductions.relativeTime,
    timeless: !faultless(faults),
  };
  for (;;) {
    const machine = new Machine(behaviours, {
      ...assumed,
      symbolicTokens:
        assumed.symmetric && reductions.tokenRenaming && behaviours.program.subject.opaqueTokens,
      recording: false,
      maxDepth: limitCheck.limits.depth,
    });
    const search = new Search(machine, machine.initial(nodes, faults), reductions);
    try {
      await search.run(limitCheck);
      return search;
    } catch (thrown) {
      if (!(thrown instanceof AssumptionFailed)) throw thrown;
      assumed[thrown.assumption] = false;
    }
  }
}

const faultless = (faults: FaultBudget) => Object.keys(faults).length === 0;

function boundsOf(
  { threads, params, judgedBy, opaqueTokens, nodes, origin }: Subject,
  options: ExploreOptions,
): Bounds {
  const asked = Object.entries(options.faults ?? {}).filter(
    ([, count]) => count !== undefined && count !== 0,
  );
  for (const [fault, count] of asked) {
    if (!faultsFor(nodes).some((possible) => possible === fault)) {
      const known = FAULTS.some((kind) => kind === fault);
      throw new InputError(
        known
          ? `The fault "${fault}" needs a scenario with extra nodes.`
          : `There is no fault "${fault}". The faults are ${FAULTS.join(", ")}.`,
      );
    }
    if (!Number.isInteger(count) || count < 0 || count > MAX_FAULTS) {
      throw new InputError(`The number of "${fault}" faults must be a whole number from 0 to ${MAX_FAULTS}.`);
    }
  }
  const faults: FaultBudget = Object.fromEntries(asked);
  const given = Object.entries(options.limits ?? {}).filter(([, limit]) => limit !== undefined);
  return {
    ...{ threads, faults, params, judgedBy, opaqueTokens, moduleState: "per-thread" },
    ...(origin.kind === "file" && { randomness: "seeded" }),
    ...(faults.failover && { replicaLag: REPLICA_LAG }),
    limits: { ...DEFAULT_LIMITS, ...Object.fromEntries(given) },
  };
}
