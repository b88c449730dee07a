export const en = {
  modes: "Mode",
  race: "Race",
  step: "Step",
  explore: "Explore",
  compare: "Compare all",
  repeat: "Run {runs} times",
  cancel: "Cancel",
  edit: "Edit this",
  more: "More",
  defaults: "Back to defaults",
  jitterHelp:
    "Jitter delays each command by a random time, as a network would. Work time is spent between reading and writing.",
  outOfRange: "{label} must be a whole number from {min, number} to {max, number}.",
  refused: "This link has settings that cannot be used, so their defaults stand in: {parts}",
};
