import type { Redis, RedisOptions } from "ioredis";
import type { Disk } from "./disk.ts";

/** One running Redis. */
export interface Instance {
  connect(options?: RedisOptions): Redis;
  close(): Promise<void>;
}

export interface Backend extends Instance {
  readonly kind: "url" | "private" | "builtin";
  /** Such as "Redis 7.0.15". */
  readonly label: string;
  /** For what must outlive the process. Given a data directory, it reaches another instance than `connect`. */
  connectDurable(options?: RedisOptions): Redis;
  /** Where that instance writes, if Racelab runs it. */
  readonly disk?: Disk;
}
