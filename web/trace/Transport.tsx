import { useShortcuts } from "../app/shortcuts.ts";
import { Icon, type IconName } from "../styles/Icon.tsx";
import { cursorAfter, type Presentation } from "./presentation.ts";
import { type Playback, SPEEDS } from "./use-playback.ts";

interface Props {
  readonly presentation: Presentation;
  readonly playback: Playback;
  readonly keys: boolean;
}

export function Transport({ presentation, playback, keys }: Props) {
  const { t, beats } = presentation;
  const { beat, playing, speed, seek, step, toggle } = playback;
  const [start, back, forward, end] = [
    () => seek(0),
    () => step(-1),
    () => step(1),
    () => step(beats.length + 1),
  ];
  useShortcuts(
    keys
      ? {
          " ": toggle,
          Home: start,
          ArrowLeft: back,
          PageUp: back,
          ArrowRight: forward,
          PageDown: forward,
          End: end,
        }
      : {},
  );

  const button = (icon: IconName, label: string, action: () => void, style = "quiet") => (
    <button
      type="button"
      className={`button icon ${style}`}
      aria-label={label}
      title={label}
      onClick={action}
    >
      <Icon name={icon} />
    </button>
  );
  const byClicker: Readonly<Record<string, () => void>> = { PageUp: back, PageDown: forward, " ": toggle };

  return (
    <div className="transport">
      {button("first", t("toStart"), start)}
      {button("previous", t("back"), back)}
      {button(playing ? "pause" : "play", t(playing ? "pause" : "play"), toggle, "primary")}
      {button("following", t("forward"), forward)}
      {button("last", t("toEnd"), end)}
      <input
        type="range"
        aria-label={t("position")}
        aria-valuetext={t("beatOf", { beat, total: beats.length })}
        max={beats.length}
        value={beat}
        onChange={({ target }) => seek(cursorAfter(presentation, target.valueAsNumber))}
        onKeyDown={(event) => {
          const action = byClicker[event.key];
          if (action) event.preventDefault();
          action?.();
        }}
      />
      <select
        className="input"
        aria-label={t("speed")}
        value={speed}
        onChange={({ target }) => playback.setSpeed(Number(target.value))}
      >
        {SPEEDS.map((each) => (
          <option key={each} value={each}>
            {each}×
          </option>
        ))}
      </select>
    </div>
  );
}
