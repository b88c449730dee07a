import { tenureAt } from "../../../engine/trace/analysis/activity.ts";
import type { Analysis } from "../../../engine/trace/analysis/analyse.ts";
import { keysAt } from "../../../engine/trace/analysis/keyspace.ts";
import { spellsAt } from "../../../engine/trace/analysis/lock-findings.ts";
import type { Narrator } from "../../../engine/trace/analysis/narrator.ts";
import { threadName } from "../../../engine/trace/analysis/spelling.ts";
import type { TraceEvent } from "../../../engine/trace/event.ts";
import { isLock } from "../../../engine/trace/ownership.ts";
import { colourOf } from "../chart/view.ts";
import type { Say } from "../layout/marks.ts";

interface Props {
  readonly analysis: Analysis;
  readonly words: Narrator;
  readonly t: Say;
  readonly cursor: number;
  readonly event: TraceEvent | undefined;
}

const MOST_KEYS = 8;
const MOST_THREADS = 4;
const MOST_INNER = 30;

/** Truth beside belief: what Redis has at the cursor, and what the threads think. */
export function Inspector(props: Props) {
  const { analysis, words, t, cursor, event } = props;
  const keys = keysAt(analysis, cursor);
  const inner = event?.kind === "command" ? event.inner : undefined;
  return (
    <div className="inspector card stack">
      <section>
        <h2 className="eyebrow">{t("redisNow")}</h2>
        {keys.length === 0 && <p className="muted">{t("noKeys")}</p>}
        <dl className="keys mono">
          {keys.slice(0, MOST_KEYS).map(({ node, key, value, ttl }) => (
            <div key={`${node} ${key}`}>
              <dt>{words.text(key) + (node > 0 ? `@${node}` : "")}</dt>
              <dd>
                {value && words.value(value)}{" "}
                {ttl !== null && <span className="muted">{t("left", { ms: Math.round(ttl) })}</span>}
                {ttl === null && isLock(analysis.trace.subject.locks, key) && (
                  <span className="warn">{t("noTtl")}</span>
                )}
              </dd>
            </div>
          ))}
        </dl>
        {keys.length > MOST_KEYS && <p className="muted">{t("more", { count: keys.length - MOST_KEYS })}</p>}
      </section>
      <Minds {...props} />
      {inner && inner.length > 0 && (
        <details open>
          <summary className="eyebrow">{t("inside", { count: inner.length })}</summary>
          <ol className="plain-list mono">
            {inner.slice(0, MOST_INNER).map((exchange, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: a script's calls never change places
              <li key={index}>{words.exchange(exchange)}</li>
            ))}
          </ol>
          {inner.length > MOST_INNER && (
            <p className="muted">{t("more", { count: inner.length - MOST_INNER })}</p>
          )}
        </details>
      )}
    </div>
  );
}

/** The thread that just moved, then those that hold a lock or think so, then those that wait. */
function Minds({ analysis, words, t, cursor, event }: Props) {
  const doing = (kind: string) =>
    analysis.activities.flatMap(({ spells }, thread) =>
      spells.length > 0 && spellsAt(analysis, thread, cursor).some((spell) => spell.kind === kind)
        ? thread
        : [],
    );
  const threads = [
    ...new Set([
      ...(event && "thread" in event ? [event.thread] : []),
      ...doing("holding"),
      ...doing("waiting"),
    ]),
  ];
  const minds = threads.slice(0, MOST_THREADS).flatMap((thread) => {
    const memory = words.memory(thread, cursor);
    const beliefs = spellsAt(analysis, thread, cursor).flatMap(
      ({ kind, key, mistakenFrom = cursor, lost }) => {
        if (kind !== "holding") return [];
        if (mistakenFrom >= cursor) return { text: t("holds", { key }), wrong: false };
        const owner = tenureAt(analysis.tenures, lost?.node ?? 0, key, cursor)?.thread;
        return {
          text: t("mistaken", { key, owner: owner === undefined ? "none" : threadName(owner) }),
          wrong: true,
        };
      },
    );
    const others = [
      words.waitsFor(thread, cursor),
      memory.length > 0 && t("remembers", { memory: memory.join(", ") }),
    ];
    return [...beliefs, ...others.flatMap((text) => (text ? { text, wrong: false } : []))].map((line) => ({
      ...line,
      thread,
    }));
  });
  if (minds.length === 0) return null;
  return (
    <section>
      <h2 className="eyebrow">{t("threadsNow")}</h2>
      <ul className="plain-list">
        {minds.map(({ thread, text, wrong }) => (
          <li key={`${thread} ${text}`} className={wrong ? "bad" : undefined}>
            <strong style={colourOf(thread)}>{threadName(thread)}</strong> {text}
          </li>
        ))}
      </ul>
    </section>
  );
}
