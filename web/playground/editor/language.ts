import { typescriptLanguage } from "@codemirror/lang-javascript";
import {
  HighlightStyle,
  LanguageSupport,
  StreamLanguage,
  syntaxHighlighting,
  syntaxTree,
} from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { Prec } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { parseMixed } from "@lezer/common";
import { tags } from "@lezer/highlight";
import { looksLikeLua } from "../../trace/highlight.ts";

const luaLanguage = StreamLanguage.define(lua);

const withLua = typescriptLanguage.configure({
  wrap: parseMixed(({ name, from, to }, input) =>
    name === "TemplateString" && looksLikeLua(input.read(from, to))
      ? { parser: luaLanguage.parser, overlay: [{ from: from + 1, to: to - 1 }] }
      : null,
  ),
});

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--thread-2)" },
  { tag: [tags.string, tags.special(tags.string)], color: "var(--thread-3)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--thread-1)" },
  { tag: [tags.function(tags.propertyName), tags.function(tags.variableName)], color: "var(--thread-0)" },
  { tag: tags.variableName, color: "var(--text)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
]);

/**
 * Typing a backtick before the one that closes the string steps over it. CodeMirror does that only on the line where
 * the string began, and not at all in Lua.
 */
const closeTemplate = EditorView.inputHandler.of((view, from, to, text) => {
  const { state } = view;
  const string = syntaxTree(state).resolve(to + 1, -1);
  const closes = string.name === "TemplateString" && string.from < from && string.to === to + 1;
  if (text !== "`" || from !== to || !closes || !/^[^\\]`$/.test(state.sliceDoc(from - 1, to + 1)))
    return false;
  view.dispatch({ selection: { anchor: to + 1 } });
  return true;
});

/** TypeScript, with Lua inside the template strings that hold scripts. */
export const language = [new LanguageSupport(withLua), syntaxHighlighting(colours), Prec.high(closeTemplate)];
