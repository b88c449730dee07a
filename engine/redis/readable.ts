/** How Java begins a serialised String: a magic number, a version and a type. Two bytes of length follow. */
const JAVA_STRING = "\udcac\udced\x00\x05t";
const UNPRINTABLE = /[\udc80-\udcff]|(?![\t\n\r])\p{Cc}/gu;

/**
 * A Redis string (see bytes.ts) as text for people. As in redis-cli, a byte that cannot be printed is shown as
 * \xNN. A string that Java serialised is shown as its text.
 */
export function readable(bytes: string): string {
  const text = bytes.startsWith(JAVA_STRING) ? bytes.slice(JAVA_STRING.length + 2) : bytes;
  return text.replace(
    UNPRINTABLE,
    (unit) => `\\x${(unit.charCodeAt(0) & 0xff).toString(16).padStart(2, "0")}`,
  );
}
