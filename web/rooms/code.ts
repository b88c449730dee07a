/** A room's code from what someone typed: any case, with spaces or dashes, in full-width letters too. */
export const codeOf = (typed: string) =>
  typed.normalize("NFKC").toUpperCase().replace(/\W|_/g, "").slice(0, 64);
