import { drawToken } from "../../engine/scenario/context.ts";
import type { Scope } from "./scope.ts";

export function math({ host }: Scope): unknown {
  return Object.create(Math, { random: { value: () => host.random(), writable: true } });
}

export function webCrypto({ host }: Scope) {
  return {
    getRandomValues<Target extends ArrayBufferView>(target: Target): Target {
      const bytes = new Uint8Array(target.buffer, target.byteOffset, target.byteLength);
      for (let at = 0; at < bytes.length; at++) bytes[at] = host.random() * 256;
      return target;
    },
    randomUUID: () => drawToken(host),
  };
}
