import { type MouseEvent, useEffect, useEffectEvent } from "react";

const TAKES_EVERY_KEY = "input[type=range], textarea, select, dialog, [contenteditable=true]";

function takersOf(key: string): string {
  // A presenter's clicker sends these keys, and must still work after a number has been typed into a field.
  if (key === "PageUp" || key === "PageDown") return TAKES_EVERY_KEY;
  return `${TAKES_EVERY_KEY}, input${key === " " ? ", button, summary" : ""}`;
}

function isTaken(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return true;
  return event.target instanceof Element && event.target.closest(takersOf(event.key)) !== null;
}

/** Page-wide actions by `KeyboardEvent.key`, with letters in lower case. A key that the focused control uses is left to it. */
export function useShortcuts(actions: Readonly<Record<string, (() => void) | undefined>>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action || isTaken(event)) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}

/** Takes the focus from a clicked button. Otherwise Space would press it again instead of pausing playback. */
export function releaseClickedButton({ detail, target }: MouseEvent): void {
  if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
}
