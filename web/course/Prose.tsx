/** A lesson's plain text, in which `backticks` mark code. */
export function Prose({ text }: { readonly text: string }) {
  // biome-ignore lint/suspicious/noArrayIndexKey: the parts of a text never change places
  return text.split("`").map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));
}
