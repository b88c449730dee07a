import type { FastifyInstance } from "fastify";
import type { WebSocket } from "ws";
import { messageOf } from "../../engine/scenario/errors.ts";
import type { Relay } from "../../live/watch/relay/relay.ts";
import { Watcher } from "../../live/watch/watcher.ts";
import { dropWhenSilent } from "../http/drop-when-silent.ts";
import { WATCH_PATH } from "../wire/limits.ts";
import {
  type WatchRequest,
  type WatchResponse,
  type WatchStatus,
  watchRequestSchema,
} from "../wire/watch.ts";

/** A relay that is listening. */
export interface Watched {
  readonly relay: Relay;
  readonly port: number;
}

const LOOK_EVERY_MS = 100;
/** The app's traffic waits while a chart is made. So after each one, there is a rest of this many times as long. */
const REST = 19;
const LONGEST_REST_MS = 3000;

function statusOf({ relay, port }: Watched): WatchStatus {
  const { backend, connections, log, unfollowed, holding, unreachable } = relay;
  return {
    session: String(performance.timeOrigin),
    port,
    backend: { kind: backend.kind, label: backend.label },
    connections,
    total: log.total,
    keptFrom: log.keptFrom,
    unfollowed,
    holding: holding?.text,
    unreachable,
  };
}

function parse(text: string): WatchRequest | undefined {
  try {
    return watchRequestSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** One page. It is sent the whole picture each time, so a page that has been away needs nothing replayed. */
class Visitor {
  private watcher: Watcher | undefined;
  private lastStatus = "";
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly socket: WebSocket,
    private readonly watched: Watched | undefined,
  ) {
    socket.on("message", (data) => void this.receive(parse(String(data))));
    socket.once("close", () => clearTimeout(this.timer));
    dropWhenSilent(socket);
    if (watched) this.refresh(watched);
    else this.send({ type: "off" });
  }

  private send(response: WatchResponse): void {
    this.socket.send(JSON.stringify(response));
  }

  private async receive(request: WatchRequest | undefined): Promise<void> {
    const { watched } = this;
    if (!request) this.send({ type: "refused", why: "bad-message" });
    else if (request.type === "ping") this.send({ type: "done", id: request.id });
    else if (watched) {
      try {
        if (!(await this.carryOut(request, watched.relay)))
          this.send({ type: "refused", why: request.type === "expire" ? "no-lease" : "gone" });
      } catch (error) {
        this.send({ type: "refused", why: "redis", detail: messageOf(error) });
      }
      this.refreshIn(LOOK_EVERY_MS / 5, watched);
    }
  }

  private carryOut(
    request: Exclude<WatchRequest, { type: "ping" }>,
    relay: Relay,
  ): boolean | Promise<boolean> {
    switch (request.type) {
      case "view":
        this.watcher = new Watcher(relay, request);
        return true;
      case "hold":
        relay.hold(request.filter);
        return true;
      case "release":
        return relay.release(request.id, request.loseReply);
      case "drop":
        return relay.drop(request.connection);
      case "expire":
        return relay.expire(request.key, request.database);
    }
  }

  private refresh(watched: Watched): void {
    const began = performance.now();
    // A page that has not read the last picture yet is not sent another.
    if (this.socket.bufferedAmount === 0) {
      const status = statusOf(watched);
      if (JSON.stringify(status) !== this.lastStatus) this.send({ type: "status", status });
      this.lastStatus = JSON.stringify(status);
      this.sendPicture();
    }
    const rest = Math.min((performance.now() - began) * REST, LONGEST_REST_MS);
    this.refreshIn(watched.relay.isHolding ? LOOK_EVERY_MS : Math.max(LOOK_EVERY_MS, rest), watched);
  }

  /** A fault in charting must not end the process, since the app's connections would go with it. */
  private sendPicture(): void {
    try {
      const picture = this.watcher?.look();
      if (picture) this.send({ type: "picture", picture });
    } catch (error) {
      console.error(error);
    }
  }

  private refreshIn(ms: number, watched: Watched): void {
    clearTimeout(this.timer);
    if (this.socket.readyState === this.socket.OPEN) this.timer = setTimeout(() => this.refresh(watched), ms);
  }
}

/**
 * Only `racelab watch` gives a relay, and its server listens on loopback alone. The app's own check of Host and
 * Origin keeps other sites' pages away.
 */
export async function watchSocket(
  app: FastifyInstance,
  { watched }: { readonly watched?: Watched | undefined },
) {
  app.get(WATCH_PATH, { websocket: true }, (socket) => void new Visitor(socket, watched));
}
