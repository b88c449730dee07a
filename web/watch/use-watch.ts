import { useEffect, useEffectEvent, useRef, useState } from "react";
import { WATCH_PATH } from "../../server/wire/limits.ts";
import type { WatchRequest, WatchResponse, WatchStatus } from "../../server/wire/watch.ts";
import { type ReconnectingSocket, reconnectingSocket } from "../socket/reconnecting.ts";

export type Picture = Extract<WatchResponse, { type: "picture" }>["picture"];
export type View = Omit<Extract<WatchRequest, { type: "view" }>, "type">;
export type Send = (request: WatchRequest) => void;

interface Watching {
  readonly link: "connecting" | "open" | "lost";
  /** The server was not started by `watch`. */
  readonly off?: boolean;
  readonly status?: WatchStatus;
  readonly picture?: Picture;
  readonly refusal?: Extract<WatchResponse, { type: "refused" }> | undefined;
}

function after(state: Watching, response: WatchResponse): Watching {
  switch (response.type) {
    case "off":
      return { ...state, off: true };
    case "status":
      return { ...state, off: false, status: response.status };
    case "picture":
      return { ...state, picture: response.picture };
    case "refused":
      return { ...state, refusal: response };
    case "done":
      return state;
  }
}

/** Follows the traffic that `view` chooses, across lost connections. */
export function useWatch(view: View): Watching & { readonly send: Send } {
  const [state, setState] = useState<Watching>({ link: "connecting" });
  const socket = useRef<ReconnectingSocket>(undefined);
  const isOpen = state.link === "open";
  const asked = JSON.stringify({ type: "view", ...view });
  const ask = useEffectEvent(() => socket.current?.send(asked));

  useEffect(() => {
    const opened = reconnectingSocket(WATCH_PATH, {
      onOpen() {
        setState((before) => ({ ...before, link: "open" }));
        ask();
      },
      onMessage: (text) => setState((before) => after(before, JSON.parse(text))),
      onClose: () => setState((before) => ({ ...before, link: "lost" })),
    });
    socket.current = opened;
    return () => opened.close();
  }, []);
  useEffect(() => socket.current?.send(asked), [asked]);

  // A press is never saved up for later: by then the app, or `watch` itself, may be another.
  const send: Send = (request) => {
    setState((before) => ({ ...before, refusal: undefined }));
    if (isOpen) socket.current?.send(JSON.stringify(request));
  };
  return { ...state, send };
}
