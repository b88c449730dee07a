import { toBytes } from "./bytes.ts";

const [STAR, ANY, OPEN, CLOSE, NOT, DASH, ESCAPE] = toBytes("*?[]^-\\");

/** Redis's glob patterns. Only the latest `*` is ever retried, so no pattern takes exponential time. */
export function globMatcher(glob: string): (text: string) => boolean {
  const pattern = toBytes(glob);
  return (text) => {
    const bytes = toBytes(text);
    if (bytes.length === 0) return glob === "" || glob === "*";
    let at = 0;
    let afterStar = -1;
    let retryFrom = 0;
    for (let i = 0; i < bytes.length; ) {
      if (pattern[at] === STAR) {
        afterStar = ++at;
        retryFrom = i;
        continue;
      }
      at = matchOne(pattern, at, bytes[i++] ?? 0);
      if (at >= 0) continue;
      if (afterStar < 0) return false;
      at = afterStar;
      i = ++retryFrom;
    }
    return pattern.subarray(at).every((byte) => byte === STAR);
  };
}

/** Where the pattern goes on if its element at `start` matches `byte`, or −1. */
function matchOne(pattern: Uint8Array, start: number, byte: number): number {
  let at = start;
  if (pattern[at] === ANY) return at + 1;
  if (pattern[at] !== OPEN) {
    if (pattern[at] === ESCAPE && at + 1 < pattern.length) at++;
    return pattern[at] === byte ? at + 1 : -1;
  }
  const negated = pattern[++at] === NOT;
  let found = false;
  for (at += Number(negated); at < pattern.length && pattern[at] !== CLOSE; at++) {
    const escaped = pattern[at] === ESCAPE && at + 1 < pattern.length;
    if (escaped) at++;
    const from = pattern[at] ?? 0;
    if (!escaped && pattern[at + 1] === DASH && at + 2 < pattern.length) at += 2;
    const to = pattern[at] ?? 0;
    found ||= byte >= Math.min(from, to) && byte <= Math.max(from, to);
  }
  return found === negated ? -1 : Math.min(at + 1, pattern.length);
}
