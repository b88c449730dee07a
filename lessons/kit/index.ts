/** What lessons share, imported as "racelab/kit". */
export { bank, checkBalance, deduct, lockedBank } from "./bank.ts";
export { release } from "./release.ts";
