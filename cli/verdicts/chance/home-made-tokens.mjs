// holds --faults none
// Tokens do not collide, however they are put together.
import { randomBytes } from "node:crypto";

const LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789";
const makers = [
  () => Math.random().toString(36).slice(2, 10),
  () => Array.from({ length: 12 }, () => LETTERS[Math.floor(Math.random() * LETTERS.length)]).join(""),
  () => randomBytes(4).toString("hex"),
  () => Math.floor(Math.random() * 1e12),
];

export default {
  async thread({ redis }) {
    const tokens = [];
    for (const make of makers) {
      tokens.push(make());
      await redis.sadd("tokens", tokens.at(-1));
    }
    return tokens;
  },
  check({ results }) {
    const tokens = results.flatMap(({ status, value }) => (status === "returned" ? value : []));
    if (new Set(tokens).size < tokens.length) return "two tokens are the same";
  },
};
