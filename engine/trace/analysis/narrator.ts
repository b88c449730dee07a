import type { Command } from "../../redis/reply.ts";
import { type Call, callIn } from "../../scenario/shared.ts";
import { type Language, translator } from "../../text/catalog.ts";
import type { Exchange, TraceEvent } from "../event.ts";
import type { Trace, Violation } from "../trace.ts";
import { tenureAt } from "./activity.ts";
import { analyse } from "./analyse.ts";
import { isAborted } from "./commands.ts";
import { type Finding, isCheck } from "./finding.ts";
import { closingRemarks, headlineAt } from "./headline.ts";
import { intervalsAt } from "./lock-findings.ts";
import { memoryAt } from "./memory.ts";
import { en } from "./messages.en.ts";
import { zh } from "./messages.zh.ts";
import { countBefore } from "./series.ts";
import { spelling, threadName } from "./spelling.ts";
import { violationFinding } from "./violation-findings.ts";

const MOST_WRITES = 4;

export type Narrator = ReturnType<typeof narrator>;

/** Plain words for a trace. `translate` is for what the scenario says in English: results, errors and complaints. */
export function narrator(
  trace: Trace,
  language: Language,
  translate: (text: string) => string = (text) => text,
) {
  const t = translator({ en, zh }, language);
  const analysis = analyse(trace);
  const end = trace.events.length;
  const spell = spelling(analysis, (thread) => t("token", { thread }));
  const paragraph = (sentences: readonly string[]) => sentences.join(language === "zh" ? "" : " ");
  const complaint = (message: string) => spell.withTokens(translate(message));
  /** What a thread returned or threw. */
  const result = (value: unknown) =>
    spell.text(typeof value === "string" ? translate(value) : JSON.stringify(value ?? null));
  const exchange = ({ command, reply }: Exchange) => `${spell.command(command)} → ${spell.reply(reply)}`;

  const json = (value: unknown) => spell.text(JSON.stringify(value));
  const call = ({ method, args }: Call) => `${spell.text(method)}(${args.map(json).join(", ")})`;

  const waitsFor = (thread: number, cursor = end) => {
    const wait = intervalsAt(analysis, thread, cursor).find(({ kind }) => kind === "waiting");
    if (!wait) return undefined;
    const owner = tenureAt(analysis.tenures, wait.node, wait.key, cursor)?.thread;
    const holder = owner === undefined ? "none" : owner === thread ? "itself" : threadName(owner);
    return t("waits", { key: spell.text(wait.key), holder });
  };

  const breach = ({ property, message, threads, lock = "", seq }: Violation) => {
    const [a = "", b = ""] = threads.map(threadName);
    const waits = threads.flatMap((thread) => {
      const wait = waitsFor(thread, property === "stuck" ? seq : seq + 1);
      return wait ? t("thread-waits", { a: threadName(thread), wait }) : [];
    });
    const mismatch = property === "serial" && trace.ending?.serialMismatch;
    if (mismatch) {
      const [actual = "", serial = ""] = [mismatch.actual, mismatch.serial].map((value) =>
        value === null ? t("no-such-key") : spell.text(value),
      );
      return t("serial", { key: spell.text(mismatch.key), actual, serial, count: threads.length });
    }
    const ended = trace.events[seq];
    const detail = property === "error" && ended?.kind === "end" ? String(ended.value) : message;
    const facts = { a, b, key: spell.text(lock), count: threads.length, message: complaint(detail) };
    return paragraph([...(property === "stuck" || property === "deadlock" ? waits : []), t(property, facts)]);
  };

  /** A finding in words. One that repeats is counted as far as `cursor`. */
  const sentence = (one: Finding, cursor = end): string => {
    if (one.kind === "violation") return breach(one.facts.violation);
    const [a = "", b = ""] = one.threads.map(threadName);
    const facts = Object.entries<string | number>(one.facts).map(([name, fact]) => [
      name,
      name === "result" ? result(fact) : typeof fact === "string" ? spell.text(fact) : fact,
    ]);
    const times = 1 + countBefore(one.repeats ?? [], cursor, (seq) => seq);
    const values = { a, b, who: a === b ? "self" : "other", times, ...Object.fromEntries(facts) };
    if (one.kind === "quorum" && one.facts.held < one.facts.granted) return t("quorum-lost", values);
    if (one.kind !== "lost-update") return t(one.kind, values);
    return paragraph([t(one.kind, values), t("lost-update-effect", values)].filter(Boolean));
  };
  const sentences = (findings: readonly Finding[], cursor = end) =>
    findings.map((one) => sentence(one, cursor));
  const explain = (one: Finding, cursor = end) =>
    paragraph(sentences(one.cause ? [one.cause, one] : [one], cursor));

  /** What a script or a transaction stored, which its own text and reply may not show. */
  const effect = (one: TraceEvent): string => {
    if (one.kind !== "command" || !one.inner) return "";
    const stored = one.writes
      .slice(0, MOST_WRITES)
      .map(({ key, value }) =>
        value ? `${spell.text(key)} = ${spell.value(value)}` : t("deleted", { key: spell.text(key) }),
      );
    return [...stored, ...(one.writes.length > MOST_WRITES ? ["…"] : [])].join(", ");
  };

  /** An event in words. The thread's name is left out, because tables give it a column of its own. */
  const event = (one: TraceEvent): string => {
    switch (one.kind) {
      case "command": {
        const text = isAborted(one) ? t("event-aborted") : exchange(one);
        if (one.failed)
          return t("event-failed", {
            text,
            command: spell.command(one.command),
            ran: String(!!one.replyLost),
          });
        return one.replyLost ? t("event-reply-lost", { text }) : text;
      }
      case "call":
        if (one.thrown)
          return t("event-call-threw", { call: call(one), message: spell.text(one.thrown.message) });
        return one.value === undefined ? call(one) : `${call(one)} → ${json(one.value)}`;
      case "belief":
        return t(`event-${one.belief}`, { key: spell.text(one.lock), active: String(one.active) });
      case "end": {
        return t("event-end", {
          status: one.value == null && one.status === "returned" ? "done" : one.status,
          value: result(one.value),
        });
      }
      case "message":
        return t("event-message", { channel: spell.text(one.channel), message: spell.text(one.message) });
      case "found":
        return t("event-found", { key: spell.command(one.writes.map(({ key }) => key)) });
      default:
        return t(`event-${one.kind}`, {
          ms: "ms" in one ? one.ms : 0,
          node: "node" in one ? one.node : 0,
          key: "key" in one ? spell.text(one.key) : "",
        });
    }
  };

  return {
    ...spell,
    /** A command for Redis, or a call on `shared` that has yet to be made. */
    command(request: Command) {
      const pending = callIn(request);
      return pending ? call(pending) : spell.command(request);
    },
    exchange,
    result,
    event,
    eventWithEffect: (one: TraceEvent) =>
      effect(one) ? t("event-effect", { text: event(one), effect: effect(one) }) : event(one),
    sentence,
    explain,
    waitsFor,
    /** The verdict in a few words, as far as the first `cursor` events show it. */
    headline: (cursor = end) => headlineAt(analysis, cursor, t, complaint).text,
    tone: (cursor = end) => headlineAt(analysis, cursor, t, complaint).tone,
    /** Why the run ended as it did. */
    summary: () =>
      paragraph([
        ...sentences(analysis.gist),
        ...(trace.verdict === "holds" ? closingRemarks(analysis, t) : []),
      ]),
    story: () =>
      analysis.findings.map((one) => ({
        seq: one.seq,
        bad: one.tone === "bad" && !isCheck(one),
        text: sentence(one),
      })),
    violation: (violation: Violation) =>
      ["check", "serial"].includes(violation.property) && analysis.gist.length > 0
        ? paragraph(sentences(analysis.gist))
        : explain(violationFinding(analysis, violation)),
    /** A failed check's message, unless `violation` or a ledger's figures already tell of the harm. */
    untoldComplaint: (violation: Violation) =>
      violation.property === "check" &&
      !analysis.ledger &&
      analysis.gist.length > 0 &&
      !analysis.gist.some(isCheck)
        ? breach(violation)
        : "",
    memory: (thread: number, cursor = end) =>
      memoryAt(analysis, thread, cursor).map(({ name, value, now }) => {
        const text = `${spell.text(name)} = ${spell.reply(value)}`;
        return now === undefined ? text : t("stale", { text, now: spell.reply(now) });
      }),
  };
}
