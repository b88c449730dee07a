// Where a command may not be used. The differential test compares these with a real server's COMMAND INFO.

const named = (names: string) => new RegExp(`^(${names.trim().replace(/\s+/g, "|").replaceAll(":", " ")})$`);

/** These act at once inside a transaction. */
export const NEVER_QUEUED = named("MULTI EXEC DISCARD WATCH QUIT");

export const NOT_IN_SCRIPTS = named(
  "MULTI EXEC DISCARD (UN)?WATCH QUIT EVAL(SHA)?(_RO)? P?(UN)?SUBSCRIBE SCRIPT:.* CLIENT:.*",
);

/** EVAL_RO rejects these, whether or not they would change anything. */
export const WRITES = named(`
  SET SETNX P?SETEX GETSET GETDEL GETEX MSET(NX)? (INCR|DECR).* APPEND SETRANGE SETBIT BITOP BITFIELD
  DEL DELEX DELIFEQ UNLINK RENAME(NX)? COPY FLUSH(DB|ALL) H?P?EXPIRE(AT)? H?PERSIST
  HM?SET HSETNX HDEL HINCRBY(FLOAT)? [LR]PUSHX? B?[LR]POP B?LMOVE B?RPOPLPUSH B?LMPOP LSET LTRIM LREM LINSERT
  SADD SREM SMOVE SPOP .*STORE ZADD ZINCRBY ZREM.* B?ZPOP(MIN|MAX) B?ZMPOP
  XADD XDEL XTRIM XSETID XGROUP:.* XREADGROUP XACK X(AUTO)?CLAIM PUBLISH
`);
