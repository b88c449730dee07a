import { createHash, timingSafeEqual } from "node:crypto";
import { customAlphabet, nanoid } from "nanoid";
import { CODE_ALPHABET, CODE_LENGTH } from "../wire/room-limits.ts";

export const newCode = customAlphabet(CODE_ALPHABET, CODE_LENGTH);
export const newSecret = () => nanoid(32);
export const newId = () => nanoid(12);

/** Secrets are long and random, so a fast hash is enough to keep them out of Redis. */
export const hashOf = (secret: string) => createHash("sha256").update(secret).digest("base64url");

export const matches = (secret: string, hash: string) =>
  timingSafeEqual(Buffer.from(hashOf(secret)), Buffer.from(hash));

/** A learner's id is shown to others, so it is a hash of their secret token. */
export const learnerIdOf = (token: string) => hashOf(token).slice(0, 16);
