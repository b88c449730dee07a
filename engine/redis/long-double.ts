// INCRBYFLOAT adds in C's `long double`, which on x86 has 64 significant bits, and prints 17 decimals.
// That is why 0.1 + 0.2 is 0.3 in Redis. Exact fractions, rounded where C rounds, give the same digits.
import { ErrorReply, UnsupportedCommandError } from "./errors.ts";
import { DECIMAL, float } from "./numbers.ts";

type Fraction = readonly [numerator: bigint, denominator: bigint];

function divideToEven(numerator: bigint, denominator: bigint): bigint {
  if (numerator < 0n) return -divideToEven(-numerator, denominator);
  const quotient = numerator / denominator;
  const twiceRest = 2n * (numerator % denominator);
  return twiceRest > denominator || (twiceRest === denominator && quotient % 2n) ? quotient + 1n : quotient;
}

function round([numerator, denominator]: Fraction): Fraction {
  const OFFSET = 1200n;
  const scaled = ((numerator < 0n ? -numerator : numerator) << OFFSET) / denominator;
  const unit = 1n << BigInt(Math.max(0, scaled.toString(2).length - 64));
  return [divideToEven(numerator << OFFSET, denominator * unit) * unit, 1n << OFFSET];
}

function parse(text: string): Fraction {
  const [, sign, whole, decimals = "", power = "0"] = DECIMAL.exec(text) ?? [];
  const exponent = Number(power) - decimals.length;
  if (Math.abs(exponent) > 300) throw new UnsupportedCommandError("an increment with an exponent beyond 300");
  const digits = BigInt(`${sign}0${whole}${decimals}`);
  const scale = 10n ** BigInt(Math.abs(exponent));
  return round(exponent < 0 ? [digits, scale] : [digits * scale, 1n]);
}

export function addLongDoubles(a: string, b: string): string {
  if (![float(a), float(b)].every(Number.isFinite)) {
    throw new ErrorReply("ERR increment would produce NaN or Infinity");
  }
  const [[first, denominator], [second]] = [parse(a), parse(b)];
  const [sum] = round([first + second, denominator]);
  const units = divideToEven(sum * 10n ** 17n, denominator);
  const digits = String(units < 0n ? -units : units).padStart(18, "0");
  return `${units < 0n ? "-" : ""}${digits.slice(0, -17)}.${digits.slice(-17)}`.replace(/\.?0*$/, "");
}
