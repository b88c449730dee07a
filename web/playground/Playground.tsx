import { use, useMemo } from "react";
import { useSearch } from "wouter";
import { NotFound } from "../app/NotFound.tsx";
import { useTitle } from "../app/title.ts";
import { useMessages } from "../i18n/messages.ts";
import { EditorPane } from "./EditorPane.tsx";
import { messages } from "./messages.ts";
import { originalOf, startOf } from "./start.ts";
import "./playground.css";

const originals = new Map<string, Promise<string>>();

export default function Playground() {
  const search = useSearch();
  const query = useMemo(() => new URLSearchParams(search), [search]);
  useTitle(useMessages(messages)("title"));
  const start = startOf(query);
  if (!start) return <NotFound />;
  const original = originals.get(start.key) ?? originalOf(start);
  originals.set(start.key, original);
  return <EditorPane key={start.key} start={start} original={use(original)} query={query} />;
}
