import { measurePoints, type Point, type Sample, type Sampler } from "../../lessons/costs.ts";
import type { Strategy } from "../../lessons/matrix.ts";
import { RequestError, request } from "../socket/client.ts";
import type { Work } from "../socket/use-task.ts";

const isPastLimit = (error: unknown) =>
  error instanceof RequestError && (error.code === "too-long" || error.code === "too-many-events");

function samplerOverSocket(signal: AbortSignal): Sampler {
  return async (races) => {
    const samples: Sample[] = [];
    try {
      await request(
        { type: "repeat", ...races, traces: false },
        (answer) => answer.type === "sample" && samples.push(answer),
        signal,
      );
      return samples;
    } catch (error) {
      if (isPastLimit(error)) return undefined;
      throw error;
    }
  };
}

export const measureCosts: Work<readonly Point[]> = (report, signal) =>
  measurePoints(samplerOverSocket(signal), report);

export const pointAt = (points: readonly Point[], strategy: Strategy, threads: number | undefined) =>
  points.find((point) => point.strategy === strategy && point.threads === threads);
