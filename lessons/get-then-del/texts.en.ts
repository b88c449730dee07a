import type { WrittenTexts } from "../texts.ts";

export default {
  summary: "The thread checks that the lock is its own, and deletes it with a second command.",
  button: "GET, then DEL",
  question:
    "The first holder pauses just before it deletes the lock, and its lease ends. Does the owner check protect the next holder?",
  choices: { "foreign-release": "No, its lock is deleted", holds: "Yes, its lock is left alone" },
  challenge: "With one pause, get past the check and release another thread's lock.",
  hints: [
    "The answer to `GET` was true when Redis gave it.",
    "Pause T1 between `GET lock` and `DEL`. Let the lease end and T2 take the lock, then wake T1 and run its `DEL`.",
  ],
  explanation: [
    "This is the first lesson's race again, on the lock key: read, decide, write. The `GET` says “yours”, the lease ends, another thread takes the lock, and the `DEL` acts on an answer that is no longer true.",
    "The check shrinks the gap from the whole of the work to one round trip. That makes the bug rarer and harder to reproduce, but it is still there.",
  ],
  fix: "Move the comparison into a script. No key expires and no other command runs while a script does.",
  job: 'Each thread takes `params.amount` from `balance` exactly once, and returns `"paid"`. Another service changes the balance under the key `lock` too, so take that lock, and give it back. After a crash it must expire within a minute. No thread may ever release another\'s lock, however long it is paused.',
  production:
    "The usual first repair of a plain `DEL`. It gets through review because the check is there for all to see.",
  java: "`if (token.equals(ops.get(key))) template.delete(key)` is two commands. Use a `DefaultRedisScript`.",
  variants: { "two-commands": "GET, compare, DEL", script: "One script" },
  notes: [
    "Redis 8.4 has `DELEX lock IFEQ token`, and Valkey 9.0 has `DELIFEQ lock token`. Either replaces the release script.",
    "This lesson is judged only on who releases whose lock. A pause during the work can still lose an update, in either variant.",
  ],
} satisfies WrittenTexts;
