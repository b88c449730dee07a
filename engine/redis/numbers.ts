import { ErrorReply, UnsupportedCommandError } from "./errors.ts";

const NOT_AN_INTEGER = new ErrorReply("ERR value is not an integer or out of range");
const NOT_A_FLOAT = new ErrorReply("ERR value is not a valid float");
export const DECIMAL = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;

export const fitsInt64 = (value: bigint): boolean => BigInt.asIntN(64, value) === value;

export function isInteger(text: string): boolean {
  return /^(0|-?[1-9]\d{0,18})$/.test(text) && (text.length < 19 || fitsInt64(BigInt(text)));
}

export function int64(text: string, error = NOT_AN_INTEGER): bigint {
  if (!isInteger(text)) throw error;
  return BigInt(text);
}

/** Parses a count or an index. Unlike `int64`, it loses precision past 2^53. */
export function integer(text: string, error = NOT_AN_INTEGER): number {
  if (!isInteger(text)) throw error;
  return Number(text);
}

export function atLeast(
  least: number,
  text: string,
  message = "ERR value is out of range, must be positive",
): number {
  if (!isInteger(text) || Number(text) < least) throw new ErrorReply(message);
  return Number(text);
}

export function addInt64(a: bigint, b: bigint): bigint {
  if (!fitsInt64(a + b)) throw new ErrorReply("ERR increment or decrement would overflow");
  return a + b;
}

export function float(text: string, error = NOT_A_FLOAT): number {
  if (/^[+-]?inf(inity)?$/i.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  if (/^[+-]?0x/i.test(text)) throw new UnsupportedCommandError(`the hexadecimal number ${text}`);
  if (!DECIMAL.test(text) || !Number.isFinite(Number(text))) throw error;
  return Number(text);
}

/** C's `%.17g`, with which Redis 7.0 prints scores. */
export function formatDouble(value: number): string {
  if (Number.isSafeInteger(value)) return String(value);
  if (!Number.isFinite(value)) return value > 0 ? "inf" : "-inf";
  // JavaScript rounds an exact tie up, and C to the even digit.
  const tie = /^(-?\d\.\d{15}[02468])50*(e.*)$/.exec(value.toExponential(60));
  const [mantissa = "", power] = (tie ? `${tie[1]}${tie[2]}` : value.toExponential(16)).split("e");
  const exponent = Number(power);
  const trim = (text: string) => text.replace(/\.?0*$/, "");
  if (exponent < -4 || exponent >= 17) {
    return `${trim(mantissa)}e${exponent < 0 ? "-" : "+"}${String(Math.abs(exponent)).padStart(2, "0")}`;
  }
  const digits = "0".repeat(Math.max(0, -exponent)) + mantissa.replace(/\D/g, "");
  const point = Math.max(0, exponent) + 1;
  return trim(`${value < 0 ? "-" : ""}${digits.slice(0, point)}.${digits.slice(point)}`);
}

/** Turns Redis's inclusive range, in which negative indexes count from the end, into bounds for `slice`. */
export function sliceBounds(start: number, stop: number, length: number): [number, number] {
  const from = Math.min(length, start < 0 ? Math.max(0, length + start) : start);
  return [from, Math.max(from, Math.min(length, (stop < 0 ? length + stop : stop) + 1))];
}
