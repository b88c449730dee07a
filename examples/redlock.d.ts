// Version 4 ships no types, and the `exports` of version 5 hide its own.
declare module "redlock-4" {
  export default class Redlock {
    constructor(clients: readonly import("ioredis").Redis[], settings?: Readonly<Record<string, number>>);
    acquire(keys: string[], lease: number): Promise<{ readonly expiration: number }>;
  }
}

declare module "redlock-5" {
  export { default } from "redlock-4";
}
