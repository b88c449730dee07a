import type { Redis, RedisOptions } from "ioredis";

export interface Backend {
  readonly kind: "url" | "private" | "builtin";
  /** Such as "Redis 7.0.15". */
  readonly label: string;
  connect(options?: RedisOptions): Redis;
  close(): Promise<void>;
}
