const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 4000;

interface Listeners {
  onOpen?(): void;
  onMessage(text: string): void;
  /** Also called for each attempt that fails. */
  onClose(event: CloseEvent): void;
}

export interface ReconnectingSocket {
  /** Sends once the socket is open, connecting at once if need be. A failed attempt drops the text. */
  send(text: string): void;
  close(): void;
}

/** A WebSocket to a path on this origin that reopens by itself. */
export function reconnectingSocket(path: string, listeners: Listeners): ReconnectingSocket {
  let socket: WebSocket;
  let delay = FIRST_DELAY_MS;
  let retry: ReturnType<typeof setTimeout> | undefined;

  function connect() {
    clearTimeout(retry);
    socket = new WebSocket(new URL(path, location.origin.replace(/^http/, "ws")));
    socket.onmessage = ({ data }) => {
      delay = FIRST_DELAY_MS;
      listeners.onMessage(data);
    };
    socket.onopen = () => listeners.onOpen?.();
    socket.onclose = (event) => {
      // Spread at random, so that a whole class does not come back in the same instant.
      retry = setTimeout(connect, delay * (0.5 + Math.random()));
      delay = Math.min(delay * 2, LONGEST_DELAY_MS);
      listeners.onClose(event);
    };
  }

  connect();
  return {
    send(text) {
      if (socket.readyState === WebSocket.CLOSED) connect();
      if (socket.readyState === WebSocket.OPEN) socket.send(text);
      else socket.addEventListener("open", () => socket.send(text));
    },
    close() {
      clearTimeout(retry);
      socket.onclose = null;
      socket.onmessage = null;
      socket.close();
    },
  };
}
