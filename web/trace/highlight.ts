/** Colours TypeScript, and the Lua in its template strings, which a library would paint as one string. */
import "./code.css";

export interface Span {
  readonly kind: "plain" | "comment" | "string" | "keyword" | "number" | "call";
  readonly text: string;
}

const KINDS = ["comment", "string", "keyword", "number", "call"] as const;
const TOKEN = new RegExp(
  [
    /(\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|(?<=\s)-- .*)/,
    /("(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?)/,
    /(?<![.\w])(import|from|export|default|const|let|async|await|function|return|if|else|for|of|while|break|try|catch|finally|throw|new|class|local|then|end|and|or|not|nil|null|true|false)\b/,
    /\b(\d[\d_.]*)/,
    /\b([A-Za-z_]\w*)(?=\()/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

/** The spans of each line. */
export function highlight(source: string): Span[][] {
  const text = source.replace(/\r\n?/g, "\n").trimEnd();
  const lines: Span[][] = [[]];
  const add = (kind: Span["kind"], piece: string) => {
    for (const [index, part] of piece.split("\n").entries()) {
      if (index > 0) lines.push([]);
      if (part) lines.at(-1)?.push({ kind, text: part });
    }
  };
  let done = 0;
  for (const match of text.matchAll(TOKEN)) {
    add("plain", text.slice(done, match.index));
    add(KINDS.find((_, index) => match[index + 1] !== undefined) ?? "plain", match[0]);
    done = match.index + match[0].length;
  }
  add("plain", text.slice(done));
  return lines;
}
