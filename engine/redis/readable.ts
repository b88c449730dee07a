/** How Java serialises a lone String: a magic number, a version, a type and a length of two bytes. */
const JAVA_STRING = /^\udcac\udced\0\x05t[\0-\x7f][\0-\x7f\udc80-\udcff]/u;
const UNPRINTABLE = /[\udc80-\udcff]|(?![\t\n\r])\p{Cc}/gu;

/**
 * A Redis string (see bytes.ts) as text for people. As in redis-cli, a byte that cannot be printed is shown as
 * \xNN. A string that Java serialised is shown as its text.
 */
export function readable(bytes: string): string {
  return bytes
    .replace(JAVA_STRING, "")
    .replace(UNPRINTABLE, (unit) => `\\x${(unit.charCodeAt(0) & 0xff).toString(16).padStart(2, "0")}`);
}
