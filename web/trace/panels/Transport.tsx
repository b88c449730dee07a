import { Icon } from "../../styles/Icon.tsx";
import type { Say } from "../layout/marks.ts";
import type { Axis } from "../layout/place.ts";
import type { Playback } from "../playback.ts";

const SPEEDS = [0.25, 0.5, 1, 2, 4];
const AXES: readonly Axis[] = ["order", "whole", "time"];

interface Props {
  readonly playback: Playback;
  readonly t: Say;
  readonly axis: Axis;
  readonly onAxis: (axis: Axis) => void;
  readonly firstError: number | undefined;
}

export function Transport({ playback, t, axis, onAxis, firstError }: Props) {
  const { index, last, playing, seekStop } = playback;
  const button = (
    name: "toStart" | "back" | "forward" | "toEnd",
    icon: "first" | "back" | "next" | "last",
    onClick: () => void,
  ) => (
    <button
      type="button"
      className="button icon quiet"
      aria-label={t(name)}
      title={t(name)}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
  return (
    <div className="transport">
      <div className="transport-keys">
        {button("toStart", "first", () => seekStop(0))}
        {button("back", "back", playback.back)}
        <button
          type="button"
          className="button icon primary"
          aria-label={t(playing ? "pause" : "play")}
          onClick={playback.toggle}
        >
          <Icon name={playing ? "pause" : "play"} />
        </button>
        {button("forward", "next", playback.forward)}
        {button("toEnd", "last", () => seekStop(last))}
      </div>
      <input
        type="range"
        aria-label={t("scrub")}
        aria-valuetext={t("position", { index, last })}
        max={last}
        value={index}
        onChange={({ target }) => seekStop(target.valueAsNumber)}
      />
      <select
        className="input"
        aria-label={t("speed")}
        value={playback.speed}
        onChange={({ target }) => playback.setSpeed(Number(target.value))}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
      <fieldset className="axes" aria-label={t("axis")}>
        {AXES.map((each) => (
          <button
            key={each}
            type="button"
            className="button small quiet"
            aria-pressed={each === axis}
            onClick={() => onAxis(each)}
          >
            {t(each)}
          </button>
        ))}
      </fieldset>
      {firstError !== undefined && (
        <button type="button" className="button small danger" onClick={() => playback.show(firstError)}>
          {t("firstError")}
        </button>
      )}
    </div>
  );
}
