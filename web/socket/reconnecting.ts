const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 4000;

/** Silence is counted in ticks, not by the clock, so that a throttled tab or a sleeping laptop raises no alarm. */
const TICK_MS = 2000;
const SILENT_TICKS = 4;
const MOST_SILENT_TICKS = 32;

/** Both of the server's sockets answer a ping with this same id, which no request uses. */
const PING = JSON.stringify({ type: "ping", id: 0 });
const PONG = JSON.stringify({ type: "done", id: 0 });

interface Listeners {
  onOpen?(): void;
  onMessage(text: string): void;
  /** The socket closed or fell silent, or an attempt to open it failed. */
  onClose(): void;
}

export interface ReconnectingSocket {
  /** Sends once the socket is open, connecting at once if need be. A failed attempt drops the text. */
  send(text: string): void;
  close(): void;
}

/**
 * A WebSocket to a path on this origin that reopens by itself. A frozen server or a lost network closes nothing,
 * so a quiet socket is pinged, and one that has been silent for eight seconds is replaced.
 */
export function reconnectingSocket(path: string, listeners: Listeners): ReconnectingSocket {
  let socket: WebSocket | undefined;
  let delay = FIRST_DELAY_MS;
  let retry: ReturnType<typeof setTimeout> | undefined;
  let silentTicks = 0;
  let patience = SILENT_TICKS;

  function connect(): WebSocket {
    clearTimeout(retry);
    silentTicks = 0;
    socket = new WebSocket(new URL(path, location.origin.replace(/^http/, "ws")));
    socket.onopen = () => {
      silentTicks = 0;
      listeners.onOpen?.();
    };
    socket.onmessage = ({ data }) => {
      delay = FIRST_DELAY_MS;
      silentTicks = 0;
      if (data === PONG) patience = SILENT_TICKS;
      else listeners.onMessage(data);
    };
    socket.onclose = lose;
    return socket;
  }

  function drop() {
    if (socket) socket.onclose = socket.onmessage = null;
    socket?.close();
    socket = undefined;
  }

  function lose() {
    drop();
    // The delay is random, so that a whole class does not come back in the same instant.
    retry = setTimeout(connect, delay * (0.5 + Math.random()));
    delay = Math.min(delay * 2, LONGEST_DELAY_MS);
    listeners.onClose();
  }

  const ticker = setInterval(() => {
    if (!socket) return;
    const open = socket.readyState === WebSocket.OPEN;
    if (++silentTicks >= (open ? patience : SILENT_TICKS)) {
      // One long message on a slow network looks like silence, so the next socket gets longer to deliver it.
      if (open) patience = Math.min(patience * 2, MOST_SILENT_TICKS);
      lose();
    } else if (open && (silentTicks > 1 || patience > SILENT_TICKS)) socket.send(PING);
  }, TICK_MS);

  const closed = new AbortController();
  const hurry = () => socket ?? connect();
  addEventListener("online", hurry, { signal: closed.signal });
  addEventListener("visibilitychange", hurry, { signal: closed.signal });

  connect();
  return {
    send(text) {
      const target = hurry();
      if (target.readyState === WebSocket.CONNECTING)
        target.addEventListener("open", () => target.send(text));
      else target.send(text);
    },
    close() {
      closed.abort();
      clearInterval(ticker);
      clearTimeout(retry);
      drop();
    },
  };
}
