import { runInNewContext } from "node:vm";

const LANGUAGE: readonly string[] = runInNewContext("Object.getOwnPropertyNames(globalThis)");
const PURE =
  /^(?:Abort(?:Controller|Signal)|Buffer|(?:Custom)?Event|EventTarget|DOMException|Text(?:De|En)coder|URL|URLSearchParams|atob|btoa|structuredClone)$/;
const OF_NODE =
  /^(?:global|process|crypto|performance|fetch|queueMicrotask|(?:set|clear)(?:Timeout|Interval|Immediate))$/;

/** Whether it is the language's own, or one of Node's that computes and does nothing else. */
export function isPureGlobal(name: string): boolean {
  return LANGUAGE.includes(name) || PURE.test(name);
}

/** Whether every Node program has it, so that it cannot be somebody's variable. */
export function isGlobal(name: string): boolean {
  return isPureGlobal(name) || OF_NODE.test(name);
}
