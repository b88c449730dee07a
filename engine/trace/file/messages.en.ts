export const en = {
  empty: "The file is empty.",
  tooLarge: "The file is larger than {megabytes} MB, the limit for a trace.",
  tooDeep: "The file nests more than {limit} levels deep, which no trace does.",
  tooMany:
    "The file has more than {limit, number} {what, select, threads {threads} nodes {nodes} violations {violations} jumps {clock jumps} other {arrays and objects}}, the limit for a trace.",
  notUtf8: "The file is not UTF-8 text. Save it again as UTF-8.",
  notJson: "The file is not valid JSON, so it was cut short, damaged or is no trace: {detail}",
  foreign: "This is JSON, but not a Racelab trace: it has no “format”: “racelab-trace”.",
  runOutput:
    "This is the summary that “run --json” or “replay --json” prints, not a trace. Save a trace from the page, or use the output of “explore --json”.",
  noCounterexample:
    "This is the output of “explore --json” for a search that found no violation, so it holds no trace.",
  newer:
    "This trace has format version {version}, and this Racelab reads version {known}. Update Racelab to open it.",
  damaged:
    "The trace is damaged at {path}: {code, select, invalid_type {the value is missing or of the wrong type} too_small {the value is too small} too_big {the value is too large} other {the value is not one that a trace can have}}.",
  outOfRange:
    "The trace is damaged at {path}: it refers to {what, select, thread {a thread} node {a node} other {an event}} that the trace does not have.",
  outOfOrder:
    "The trace is damaged at events[{index}]: it is numbered {seq}, so events are missing or out of order.",
  results:
    "The trace is damaged at ending.results: it has {results, plural, one {# result} other {# results}} for {threads, plural, one {# thread} other {# threads}}.",
  verdict: "The trace is damaged: it says “{claimed}”, but its events show “{found}”.",
};
