import { type MouseEvent, useEffect, useEffectEvent } from "react";

const TAKES_EVERY_KEY = "input, textarea, select, dialog, [contenteditable=true]";
const TAKES_SPACE = "button, summary";

function isTaken(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return true;
  const takers = event.key === " " ? `${TAKES_EVERY_KEY}, ${TAKES_SPACE}` : TAKES_EVERY_KEY;
  return event.target instanceof Element && event.target.closest(takers) !== null;
}

/** Page-wide actions by `KeyboardEvent.key`. A key that the focused control uses is left to it. */
export function useShortcuts(actions: Readonly<Record<string, (() => void) | undefined>>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const action = actions[event.key];
    if (!action || isTaken(event)) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}

/** A button pressed with a pointer gives up the focus, or it would take the next Space from playback. */
export function releaseClickedButton({ detail, target }: MouseEvent): void {
  if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
}
