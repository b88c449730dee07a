export const PROPERTIES = ["check", "error", "two-holders", "foreign-release", "stuck", "deadlock"] as const;

export type Property = (typeof PROPERTIES)[number];

/** A cycle of waiting that a lease or a timeout ends is slow, not wrong, unless the scenario says so. */
export const JUDGED_BY_DEFAULT: readonly Property[] = PROPERTIES.filter((name) => name !== "deadlock");
