export const PROPERTIES = [
  "check",
  "error",
  "two-holders",
  "foreign-release",
  "stuck",
  "deadlock",
  "serial",
] as const;

export type Property = (typeof PROPERTIES)[number];

/** A cycle of waiting that a lease or a timeout ends is slow, not wrong, unless the scenario says so. `serial` is only for a scenario with nothing else to judge by. */
export const JUDGED_BY_DEFAULT: readonly Property[] = PROPERTIES.filter(
  (name) => name !== "deadlock" && name !== "serial",
);
