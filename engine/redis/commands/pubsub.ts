import type { Call } from "../call.ts";
import { including } from "../session.ts";
import { exactly, type Family, from } from "./definition.ts";

type Kind = "channels" | "patterns";

/** Redis confirms each name apart. The reply here is what ioredis makes of that: the final count. */
function subscribeTo(call: Call, kind: Kind, names: readonly string[]): number {
  call.session = { ...call.session, [kind]: names };
  return call.session.channels.length + call.session.patterns.length;
}

const subscribe = (kind: Kind) =>
  from(1, (call, ...names) => subscribeTo(call, kind, including(call.session[kind], names)));

const unsubscribe = (kind: Kind) =>
  from(0, (call, ...names) =>
    subscribeTo(call, kind, names.length ? call.session[kind].filter((name) => !names.includes(name)) : []),
  );

export const pubsub: Family = {
  SUBSCRIBE: subscribe("channels"),
  PSUBSCRIBE: subscribe("patterns"),
  UNSUBSCRIBE: unsubscribe("channels"),
  PUNSUBSCRIBE: unsubscribe("patterns"),
  PUBLISH: exactly(2, (call, channel, message) => {
    call.published.push({ channel, message });
    return call.subscribers(channel);
  }),
};
