const NTH = "{after, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}";
const NODES = "{count, plural, one {node} other {nodes}} {nodes}";

export const en = {
  ready: "{threads, plural, one {One thread} other {# threads}} at the start line",
  readyDetail: "Each runs this code on its own connection to Redis. Nobody chooses the order.",
  start: "Start the race",
  cancelled: "Cancelled. This is as far as it got; press a button above to run again.",
  inject: "Inject a fault:",
  injected: "Injected fault:",
  crash: `the first thread to finish its ${NTH} command crashes.`,
  pause: `the first thread to finish its ${NTH} command is paused for {ms, number} ms.`,
  "lost-reply": `the first thread to send its ${NTH} command loses the reply, and its client sends it again.`,
  "node-down": `after a thread’s ${NTH} command, every command to ${NODES} is refused.`,
  failover: `after a thread’s ${NTH} command, ${NODES} fails over. This is simulated by undoing every write since the set-up.`,
  "clock-jump": `after a thread’s ${NTH} command, the clock of ${NODES} jumps {ms, number} ms. A real Redis cannot be made to do that, so its TTLs are shortened instead.`,
  standIn:
    "One Redis server stands in for {nodes, plural, one {the lock’s node} other {all # nodes}}, with separate keys.",
  histogram: "Live runs by outcome",
  progress: "Runs finished",
  repeated:
    "{broken, plural, =0 {None of {runs} live runs went wrong} other {# of {runs} live runs went wrong}}",
  bar: "{outcome}: {runs, plural, one {# run} other {# runs}}, {broken} broken",
  byBalance: "Runs by final balance. Click a bar to watch one of its runs.",
  byOutcome: "Runs by outcome. Click a bar to watch one of its runs.",
  noProof: "Clean runs are no proof: Explore checks every schedule.",
  tryJitter: "Add a few milliseconds of jitter to spread them out.",
  commands: "Commands sent",
  waitingMs: "Waiting, all threads",
  durationMs: "Duration",
  count: "{value, number}",
  ms: "{value, number, ::.#} ms",
  openRun: "Open this run",
  backToComparison: "← Back to the comparison",
};
