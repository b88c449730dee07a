import { isError, type Reply } from "../../engine/redis/reply.ts";

/** RESP2. A status goes as a bulk string, which ioredis reads alike. */
export function encode(reply: Reply): string {
  if (reply === null) return "$-1\r\n";
  if (typeof reply === "number") return `:${BigInt(reply)}\r\n`;
  if (typeof reply === "string") return `$${Buffer.byteLength(reply)}\r\n${reply}\r\n`;
  if (isError(reply)) return `-${reply.error.replace(/[\r\n]/g, " ")}\r\n`;
  return `*${reply.length}\r\n${reply.map(encode).join("")}`;
}
