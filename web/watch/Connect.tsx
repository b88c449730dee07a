import { useState } from "react";
import type { WatchStatus } from "../../server/wire/watch.ts";
import { useMessages } from "../i18n/messages.ts";
import { messages } from "./messages.ts";

const DEFAULT_PORT = 6380;

const CLIENTS = {
  Spring: (port: number) =>
    `# application.properties (before Spring Boot 3: spring.redis.*)\nspring.data.redis.host=127.0.0.1\nspring.data.redis.port=${port}`,
  "redis-py": (port: number) => `client = redis.Redis(host="127.0.0.1", port=${port})`,
  "go-redis": (port: number) => `client := redis.NewClient(&redis.Options{Addr: "127.0.0.1:${port}"})`,
  "node-redis": (port: number) =>
    `const client = await createClient({ url: "redis://127.0.0.1:${port}" }).connect();`,
};

export const Snippet = ({ children }: { readonly children: string }) => (
  <pre className="snippet">
    <code>{children}</code>
  </pre>
);

/** How to point each common client at the port. Without `status`, at the one that `watch` would open. */
export function Connect({ status }: { readonly status?: WatchStatus | undefined }) {
  const t = useMessages(messages);
  const [chosen, setChosen] = useState<keyof typeof CLIENTS>("Spring");
  const port = status?.port ?? DEFAULT_PORT;
  return (
    <div className="stack">
      <div className="row">
        <fieldset className="tabs" aria-label={t("client")}>
          {(Object.keys(CLIENTS) as (keyof typeof CLIENTS)[]).map((client) => (
            <button
              key={client}
              type="button"
              aria-pressed={client === chosen}
              onClick={() => setChosen(client)}
            >
              {client}
            </button>
          ))}
        </fieldset>
      </div>
      <Snippet>{CLIENTS[chosen](port)}</Snippet>
      {status && (
        <p className="small muted">{t(status.backend.kind === "url" ? "sameSettings" : "emptyRedis")}</p>
      )}
      {status && status.backend.kind !== "url" && (
        <Snippet>{`redis-cli -p ${port} SET balance 1000`}</Snippet>
      )}
    </div>
  );
}
