import { giveUp, IllegalMoveError } from "../playback/playback.ts";
import { Player } from "../playback/player.ts";
import { RefusedError } from "../scenario/errors.ts";
import type { Schedule } from "../schedule/move.ts";
import type { Program } from "../thread/program.ts";
import type { Property } from "../trace/property.ts";
import type { Counterexample } from "./report.ts";
import { shrink } from "./shrink.ts";

/** A schedule that the search believes to break a property. It is not shown until it has been confirmed. */
export interface Lead {
  readonly property: Property;
  readonly schedule: Schedule;
  /** After this schedule the threads can only loop, so the run is ended by marking them as stuck. */
  readonly endless?: boolean;
}

/** Moves allowed for playing a counterexample on to its end, besides a few for each thread. */
const PLAY_ON = 300;

/** Plays each schedule from scratch, with real tokens and no reduction. `judge` must find the violation in its trace. */
export async function confirm(program: Program, leads: readonly Lead[]): Promise<Counterexample[]> {
  if (leads.length === 0) return [];
  const player = await Player.of(program);
  const confirmed: Counterexample[] = [];
  try {
    for (const { property, schedule, endless } of leads) {
      const broken = await player.play(
        player.first,
        endless ? schedule : await shortened(player, property, schedule),
      );
      const last = endless
        ? await player.apply((moveCache) => giveUp(moveCache, broken))
        : await player.playOn(broken, () => 0, PLAY_ON + 10 * program.subject.threads);
      const trace = await player.trace(
        last.state.threads.every(({ result }) => result) ? last : broken,
        "explore",
      );
      const violation = trace.violations.find((found) => found.property === property);
      if (!violation) throw unrepeatable(program);
      confirmed.push({ property, message: violation.message, delayMs: broken.longestDelay, trace });
    }
    return confirmed;
  } catch (error) {
    throw error instanceof IllegalMoveError ? unrepeatable(program) : error;
  } finally {
    player.dispose();
  }
}

/** The same schedule, with its delays and skews no longer than the violation needs. */
async function shortened(player: Player, property: Property, schedule: Schedule): Promise<Schedule> {
  const lengths: (number | undefined)[] = [];
  let moment = player.first;
  for (const move of schedule) {
    const before = moment.state.world.now;
    moment = await player.play(moment, [move]);
    const delaying = move.kind === "tick" && moment.delays.some((ms) => ms > 0);
    lengths.push(
      move.kind === "clock-skew" ? move.ms : delaying ? moment.state.world.now - before : undefined,
    );
  }
  return shrink(schedule, lengths, async (shorter) => {
    try {
      const last = await player.play(player.first, shorter);
      const { violations } = await player.trace(last, "explore");
      const gains =
        last.longestDelay < moment.longestDelay || shorter.some(({ kind }) => kind === "clock-skew");
      return gains && violations.some((violation) => violation.property === property);
    } catch (error) {
      if (error instanceof IllegalMoveError) return false;
      throw error;
    }
  });
}

function unrepeatable({ subject }: Program): RefusedError {
  const cause = subject.opaqueTokens
    ? "It declares opaqueTokens, so it may only compare tokens for equality; and it must behave the same on the same inputs."
    : "The code must behave the same on the same inputs.";
  return new RefusedError(
    `The search found a broken schedule, but running it again from scratch went differently. ${cause}`,
  );
}
