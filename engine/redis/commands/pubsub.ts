import type { Call } from "../call.ts";
import { ErrorReply } from "../errors.ts";
import { globMatcher } from "../glob.ts";
import { deliveries, including } from "../session.ts";
import { exactly, type Family, from } from "./definition.ts";

type Kind = "channels" | "patterns";

/** The reply is the number of subscriptions afterwards. On the wire, the RESP session confirms each name separately. */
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

const subscriptions = (call: Call, kind: Kind) =>
  call.environment.sessions().flatMap((session) => session[kind]);

export const pubsub: Family = {
  SUBSCRIBE: subscribe("channels"),
  PSUBSCRIBE: subscribe("patterns"),
  UNSUBSCRIBE: unsubscribe("channels"),
  PUNSUBSCRIBE: unsubscribe("patterns"),
  PUBLISH: exactly(2, (call, channel, message) => {
    call.published.push({ channel, message });
    return call.environment.sessions().flatMap((session) => deliveries(session, channel)).length;
  }),
  "PUBSUB CHANNELS": from(0, (call, ...globs) => {
    if (globs.length > 1)
      throw new ErrorReply(
        "ERR unknown subcommand or wrong number of arguments for 'CHANNELS'. Try PUBSUB HELP.",
      );
    return including([], subscriptions(call, "channels")).filter(globMatcher(globs[0] ?? "*"));
  }),
  "PUBSUB NUMSUB": from(0, (call, ...channels) =>
    channels.flatMap((channel) => [
      channel,
      subscriptions(call, "channels").filter((name) => name === channel).length,
    ]),
  ),
  "PUBSUB NUMPAT": exactly(0, (call) => new Set(subscriptions(call, "patterns")).size),
};
