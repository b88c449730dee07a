/** A long string or comment, a line comment, a quoted string, a word, two or three dots, or any other symbol. */
export const LUA_TOKEN =
  /(?:--)?\[(=*)\[.*?(?:\]\1\]|$)|--[^\r\n]*|(["'])(?:\\.|(?!\2)[^\\])*\2?|\w+|\.{2,3}|\S/gs;
