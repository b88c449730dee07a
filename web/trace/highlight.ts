import { parse } from "sugar-high/core";
import * as typescript from "sugar-high/lang/typescript";
import "./code.css";

export interface Span {
  /** Its CSS class is `code-<kind>`. */
  readonly kind: string;
  readonly text: string;
}

/** The spans of each line. */
export function highlight(text: string): Span[][] {
  return parse(text.replaceAll("\r\n", "\n"), typescript).lines.map(({ tokens }) =>
    tokens.map(({ type, value }) => ({ kind: type, text: value })),
  );
}
