import { autocompletion } from "@codemirror/autocomplete";
import { localCompletionSource } from "@codemirror/lang-javascript";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Compartment } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { basicSetup } from "codemirror";
import { useEffect, useEffectEvent, useRef } from "react";
import { usePhrases } from "../../i18n/phrases.ts";
import type { Problem } from "../problems.ts";
import { completeScenario } from "./completion.ts";
import { language } from "./language.ts";
import "./editor.css";

interface Props {
  readonly code: string;
  readonly label: string;
  readonly problems: readonly Problem[];
  readonly onChange: (code: string, before: string) => void;
}

const naming = new Compartment();

export function Editor({ code, label, problems, onChange }: Props) {
  const translate = usePhrases();
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  /** The editor's latest text. When `code` comes back with this value, the document need not be replaced. */
  const typed = useRef(code);
  const onTyped = useEffectEvent((text: string) => text !== typed.current && onChange(text, typed.current));

  useEffect(() => {
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      doc: typed.current,
      extensions: [
        ...[basicSetup, language, lintGutter(), EditorView.lineWrapping, naming.of([])],
        autocompletion({ override: [completeScenario, localCompletionSource] }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (!docChanged) return;
          onTyped(state.doc.toString());
          typed.current = state.doc.toString();
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, []);

  useEffect(() => {
    // Accessibility checkers want a scrolling region to be focusable, and do not count contenteditable as that.
    const attributes = EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" });
    view.current?.dispatch({ effects: naming.reconfigure(attributes) });
  }, [label]);

  useEffect(() => {
    if (code === typed.current) return;
    typed.current = code;
    view.current?.dispatch({ changes: { from: 0, to: view.current.state.doc.length, insert: code } });
  }, [code]);

  useEffect(() => {
    if (!view.current) return;
    const { state } = view.current;
    const diagnostics = problems.map(({ line, message }) => {
      const { from, to, text } = state.doc.line(Math.max(1, Math.min(line, state.doc.lines)));
      return {
        from: from + Math.max(0, text.search(/\S/)),
        to,
        severity: "error" as const,
        message: translate(message),
      };
    });
    view.current.dispatch(setDiagnostics(state, diagnostics));
  }, [problems, translate]);

  return <div className="editor" ref={parent} />;
}
