/**
 * Makes a Lua script end by itself. Redis answers nobody while one runs, and SCRIPT KILL cannot stop one that
 * has written. Lua 5.1 has no goto, so code can only repeat through a loop's body or a function's: each of
 * them first counts a turn. Once the turns are used up every one of them throws, so `pcall` does not help.
 */
import { hash } from "node:crypto";
import { LUA_TOKEN } from "../../engine/redis/lua/tokens.ts";

export const MAX_TURNS = 100_000;
/** The error of a script that has used up its turns. */
export const ENDLESS = "RACELAB_ENDLESS";

/** The script keeps its line numbers. */
export function metered(script: string): string {
  // Named after the script's hash, which the script cannot contain, so it cannot shadow the counter.
  const turn = `turn_${hash("sha1", script)}`;
  let inHeader = false;
  const body = script.replace(LUA_TOKEN, (token) => {
    const opensBody = token === "do" || token === "repeat" || (inHeader && token === ")");
    inHeader = token === "function" || (inHeader && !opensBody);
    return opensBody ? `${token} ${turn}();` : token;
  });
  if (body === script) return script;
  const count = `left = left - 1 if left < 0 then error("${ENDLESS}", 0) end`;
  return `local ${turn} do local left, error = ${MAX_TURNS}, error ${turn} = function() ${count} end end ${body}`;
}
