/** Code as it travels in an address's fragment, which is never sent to a server: `<version>.<checksum>.<code>`. */
import fnv1a from "@sindresorhus/fnv1a";
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { fromUint8Array, toUint8Array } from "js-base64";
import { InputError } from "../../engine/scenario/errors.ts";
import { MAX_CODE_LENGTH } from "../../runtime/quickjs/module.ts";

const VERSION = "1";
/** One UTF-16 code unit takes at most three bytes of UTF-8. */
const MAX_BYTES = 3 * MAX_CODE_LENGTH;

export class CodeLinkError extends InputError {
  override readonly name = "CodeLinkError";

  constructor(readonly fault: "linkDamaged" | "linkOversized" | "linkVersion") {
    super(`The link's code cannot be opened: ${fault}`);
  }
}

const checksum = (packed: string) => fnv1a(packed, { size: 32 }).toString(36);

export function encodeCode(code: string): string {
  const packed = fromUint8Array(deflateSync(strToU8(code)), true);
  return `${VERSION}.${checksum(packed)}.${packed}`;
}

export function decodeCode(link: string): string {
  if (link.length > MAX_BYTES) throw new CodeLinkError("linkOversized");
  const [version = "", sum, packed = ""] = link.split(".");
  if (version !== VERSION && /^\d+$/.test(version) && packed) throw new CodeLinkError("linkVersion");
  const bytes = sum === checksum(packed) ? unpack(packed) : undefined;
  if (!bytes || version !== VERSION) throw new CodeLinkError("linkDamaged");
  const code = strFromU8(bytes);
  if (bytes.length > MAX_BYTES || code.length > MAX_CODE_LENGTH) throw new CodeLinkError("linkOversized");
  return code;
}

/** The output has a fixed size, so a small link cannot unpack to fill the memory. */
function unpack(packed: string): Uint8Array | undefined {
  try {
    return inflateSync(toUint8Array(packed), { out: new Uint8Array(MAX_BYTES + 1) });
  } catch {
    return undefined;
  }
}
