export const en = {
  copy: "Copy link",
  copied: "Link copied",
  copyByHand: "Copy this link",

  damaged: "This link is damaged: its steps were cut short or altered. Ask for the whole link again.",
  unreadable: "This link is damaged: step {move} is not a move. Ask for the link again.",
  oversized: "This link is too long: it may hold at most {most, number} steps.",
  version: "This link is in format {version}, which this Racelab cannot read. Open it in a newer one.",
  misfit:
    "This link no longer matches the scenario: step {move} is not possible in it. The code or its parameters have changed since the link was made.",
  changed:
    "This link no longer matches the scenario: its steps now send other commands. The code or its parameters have changed since the link was made.",
  startedAfresh: "You are at the start instead.",

  stepLearned: "Step through what was learned",
  backToRecording: "Back to the recorded run",
  aboutLearned:
    "These threads do what the real program was seen to do. A move that it was never tried with is not offered.",

  replay: "Replay on Redis",
  replaying: "Replaying your schedule on real connections, and really waiting for each expiry…",
  cancel: "Cancel",
  confirmed:
    "{backend} confirms it: {compared, plural, one {its one reply is} other {all # replies are}} as predicted.",
  differs:
    "{backend} did not answer as predicted: {count, plural, one {# reply differs} other {# replies differ}}.",
  "expired-early":
    "The replay is incomplete: a key expired before its turn, because the server was slow. Replay it again.",
  builtin: "The built-in model",
  notReal:
    "This server has no real Redis. Install redis-server, or start Racelab with --redis, for an independent check.",
  where: "Where",
  command: "Command",
  expected: "Predicted",
  actual: "Redis answered",
  setup: "Set-up",
  threads: "Event {event, number}",
  ending: "Final check",

  openTitle: "Open a trace",
  openIntro:
    "A trace is one recorded run: saved from a timeline here, or by racelab explore. It is read in this browser, and not uploaded.",
  choose: "Choose a trace file",
  drop: "or drop it anywhere on this page",
  cannotOpen: "{name} cannot be opened.",
  about: "{origin} · {threads, plural, one {# thread} other {# threads}} · {backend}",
  unknownLesson: "This Racelab has no such lesson, so the trace is shown as recorded, without its code.",
  lessonChanged:
    "This trace no longer matches its lesson, whose code has changed since. It is shown as recorded, without the code.",
  tooManyToReplay: "The page replays up to {most, number} threads. For more, save the trace and run",
  replayByCli: "To replay it on Redis, run",
};
