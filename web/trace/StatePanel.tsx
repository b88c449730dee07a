import { tenureAt } from "../../engine/trace/analysis/activity.ts";
import { type KeyVersion, keysAt } from "../../engine/trace/analysis/keyspace.ts";
import { intervalsAt } from "../../engine/trace/analysis/lock-findings.ts";
import { threadName } from "../../engine/trace/analysis/spelling.ts";
import { isLock, lockId } from "../../engine/trace/ownership.ts";
import type { CursorState, Presentation } from "./presentation.ts";

interface Props {
  readonly presentation: Presentation;
  readonly atCursor: CursorState;
}

const MOST_KEYS = 12;
const MOST_THREADS = 4;

/** Shows the keys that Redis holds at the cursor. */
export function RedisState({ presentation: { analysis, words, t }, atCursor: { cursor } }: Props) {
  const keys = keysAt(analysis, cursor);
  const lifetime = ({ key, ttl }: KeyVersion) => {
    if (ttl !== null) return t("left", { ms: Math.round(ttl) });
    return isLock(analysis.trace.subject.locks, key) ? t("endless") : "";
  };
  return (
    <div data-testid="redis-state">
      <p className="eyebrow">{t(analysis.trace.mode === "watch" ? "redisSeen" : "redisNow")}</p>
      {keys.length === 0 && <p className="muted">{t("noKeys")}</p>}
      <dl>
        {keys.slice(0, MOST_KEYS).map((one) => (
          <div key={lockId(one.node, one.key)}>
            <dt className="mono">
              {words.text(one.key)} {one.node > 0 && t("nodeShort", { node: one.node })}
            </dt>
            <dd>
              <b className="mono">{one.value && words.value(one.value)}</b>{" "}
              <span className="muted">{lifetime(one)}</span>
            </dd>
          </div>
        ))}
      </dl>
      {keys.length > MOST_KEYS && (
        <p className="muted">{t("moreKeys", { count: keys.length - MOST_KEYS })}</p>
      )}
    </div>
  );
}

/**
 * Shows what threads believe and remember at the cursor. Those that the sentence names are chosen first,
 * then others that are running.
 */
export function ThreadStates({ presentation: { analysis, words, t }, atCursor }: Props) {
  const { trace, activities, tenures } = analysis;
  const { cursor, findings, current = -1 } = atCursor;
  const event = trace.events[current];
  const threads = new Set([
    ...(event && "thread" in event ? [event.thread] : []),
    ...findings.flatMap((one) => one.threads),
  ]);
  for (const [thread, { events, end }] of activities.entries()) {
    if (threads.size >= MOST_THREADS) break;
    if ((events[0]?.seq ?? cursor) < cursor && (end?.seq ?? cursor) >= cursor) threads.add(thread);
  }

  const notesOn = (thread: number) => {
    const intervals = intervalsAt(analysis, thread, cursor).flatMap(
      ({ kind, key, node, mistakenFrom = cursor, lost }) => {
        if (kind !== "holding")
          return {
            text: kind === "paused" ? t("paused") : (words.waitsFor(thread, cursor) ?? ""),
            bad: false,
          };
        const owner = tenureAt(tenures, lost?.node ?? node, key, cursor)?.thread;
        const bad = mistakenFrom < cursor;
        return {
          text: t(bad ? "mistaken" : "holds", {
            key: words.text(key),
            owner: owner === undefined ? "none" : threadName(owner),
          }),
          bad,
        };
      },
    );
    const memory = words.memory(thread, cursor).slice(-3).join(", ");
    return memory ? [...intervals, { text: t("remembers", { memory }), bad: false }] : intervals;
  };
  const rows = [...threads]
    .slice(0, MOST_THREADS)
    .sort((a, b) => a - b)
    .map((thread) => ({ thread, notes: notesOn(thread) }))
    .filter(({ notes }) => notes.length > 0);
  if (rows.length === 0) return null;

  return (
    <div data-testid="thread-states">
      <p className="eyebrow">{t("threadsNow")}</p>
      <dl>
        {rows.map(({ thread, notes }) => (
          <div key={thread}>
            <dt>{threadName(thread)}</dt>
            <dd>
              {[...new Map(notes.map((note) => [note.text, note])).values()].map(({ text, bad }) => (
                <p key={text} className={bad ? "bad" : undefined}>
                  {text}
                </p>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
