import { runInNewContext } from "node:vm";

const LANGUAGE: readonly string[] = runInNewContext("Object.getOwnPropertyNames(globalThis)");
const PURE =
  /^(?:Abort(?:Controller|Signal)|Buffer|(?:Custom)?Event|EventTarget|DOMException|Text(?:De|En)coder|URL|URLSearchParams|atob|btoa|structuredClone)$/;
const OF_NODE =
  /^(?:global|process|crypto|performance|fetch|queueMicrotask|(?:set|clear)(?:Timeout|Interval|Immediate))$/;

/** Whether the global is part of JavaScript, or is one of Node's that does no I/O. */
export function isPureGlobal(name: string): boolean {
  return LANGUAGE.includes(name) || PURE.test(name);
}

/** Whether every Node program has this global, so that the name cannot be one of the user's variables. */
export function isGlobal(name: string): boolean {
  return isPureGlobal(name) || OF_NODE.test(name);
}
