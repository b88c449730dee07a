import * as z from "zod/mini";

const port = z.int().check(z.gte(1), z.lte(65_535));

/** Each thread is a process. With `listen` they all use that port, for a program that ignores REDIS_URL. */
export const processSchema = z.strictObject({
  command: z.readonly(z.array(z.string()).check(z.minLength(1))),
  listen: z.optional(port),
  cwd: z.optional(z.string()),
});

/** Each thread is a request, such as "POST http://localhost:8080/deduct", to an app whose Redis is `listen`. */
export const requestSchema = z.strictObject({
  request: z.string(),
  headers: z.optional(z.record(z.string(), z.string())),
  body: z.optional(z.string()),
  listen: z.optional(port),
  /** A shell command that starts the app. */
  app: z.optional(z.string()),
  cwd: z.optional(z.string()),
});

export type ProcessTarget = z.infer<typeof processSchema>;
export type RequestTarget = z.infer<typeof requestSchema>;
/** What a thread is, where it is not a function. `{id}` in an argument, URL, header or body is its number. */
export type Target = ProcessTarget | RequestTarget;

export const withId = (text: string, id: number) => text.replaceAll("{id}", String(id));

export function usesId(target: Target): boolean {
  const parts = "command" in target ? target.command : [target.request, target.headers, target.body];
  return JSON.stringify(parts).includes("{id}");
}

/** Headers, a body and a URL's password or query may be secrets, so a trace is not named after them. */
export function nameOf(target: Target): string {
  if ("command" in target) return target.command.map((word) => word.replace(/^.*[\\/](?=.)/, "")).join(" ");
  return target.request.replace(/\/\/[^/@]*@/, "//").replace(/\?.*/, "");
}
