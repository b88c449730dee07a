import crypto from "node:crypto";
import { webCrypto } from "../../globals/randomness.ts";
import type { Sandbox } from "./sandbox.ts";
import { sealed } from "./seal.ts";

const PURE =
  /^(?:create(?:Hash|Hmac|Cipheriv|Decipheriv|SecretKey)|hash|timingSafeEqual|getHashes|KeyObject|(?:pbkdf2|scrypt|hkdf)Sync)$/;

function draws(sandbox: Sandbox) {
  const { host } = sandbox;
  function randomFillSync<Target extends ArrayBufferView | ArrayBuffer>(
    target: Target,
    from = 0,
    size?: number,
  ) {
    const bytes = ArrayBuffer.isView(target)
      ? new Uint8Array(target.buffer, target.byteOffset, target.byteLength)
      : new Uint8Array(target);
    const width = Number(Reflect.get(target, "BYTES_PER_ELEMENT") ?? 1);
    const end = size === undefined ? bytes.length : (from + size) * width;
    sandbox.own(webCrypto).getRandomValues(bytes.subarray(from * width, end));
    return target;
  }
  return {
    randomFillSync,
    randomBytes(size: number) {
      const bytes = randomFillSync(Buffer.alloc(size));
      // Lock libraries name a lock's owner with a few random bytes. The note lets a trace say whose they are.
      if (size >= 8 && size <= 32) host.note({ kind: "token", token: bytes.toString("hex") });
      return bytes;
    },
    randomInt(first: number, second?: number) {
      const [least, limit] = second === undefined ? [0, first] : [first, second];
      if (!(least < limit)) throw new RangeError('The value of "max" must be greater than "min"');
      return least + Math.floor(host.random() * (limit - least));
    },
  };
}

/** The global `crypto`. */
export function globalCrypto(sandbox: Sandbox) {
  return { ...sandbox.own(webCrypto), subtle: sealed(sandbox, "crypto.subtle", crypto.subtle) };
}

/** `node:crypto`. */
export function nodeCrypto(sandbox: Sandbox): object {
  const { randomBytes, randomFillSync, randomInt } = sandbox.own(draws);
  const withCallback =
    (draw: (...values: never[]) => unknown) =>
    (...values: unknown[]) => {
      const callback = typeof values.at(-1) === "function" ? values.pop() : undefined;
      const drawn = Reflect.apply(draw, undefined, values);
      if (typeof callback !== "function") return drawn;
      return queueMicrotask(() => sandbox.guard(() => callback(null, drawn)));
    };
  const webcrypto = sandbox.own(globalCrypto);
  return Object.assign(sealed(sandbox, "crypto", crypto, PURE), webcrypto, {
    webcrypto,
    randomFillSync,
    randomFill: withCallback(randomFillSync),
    randomBytes: withCallback(randomBytes),
    randomInt: withCallback(randomInt),
  });
}
