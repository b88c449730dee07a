import { OK, Status } from "../answer.ts";
import { UnsupportedCommandError, wrongArity } from "../errors.ts";
import { integer } from "../numbers.ts";
import { exactly, type Family, from } from "./definition.ts";

/** The release of Redis that the model follows where releases differ. */
export const MODELLED_VERSION = "7.0.15";

/** The lines that clients and libraries read before they start. */
export const INFO = [
  `# Server\r\nredis_version:${MODELLED_VERSION}\r\nredis_mode:standalone\r\n`,
  "# Memory\r\nmaxmemory:0\r\nmaxmemory_policy:noeviction\r\n",
  "# Persistence\r\nloading:0\r\n",
  "# Replication\r\nrole:master\r\nconnected_slaves:0\r\n",
  "# Cluster\r\ncluster_enabled:0\r\n",
].join("\r\n");

export const connection: Family = {
  PING: from(0, (_, ...words) => {
    if (words.length > 1) throw wrongArity("ping");
    return words[0] ?? new Status("PONG");
  }),
  ECHO: exactly(1, (_, text) => text),
  SELECT: exactly(1, (_, index) => {
    if (integer(index) !== 0) throw new UnsupportedCommandError(`SELECT ${index}`, "it has only database 0");
    return OK;
  }),
  INFO: from(0, () => INFO),
  QUIT: from(0, () => OK),
  "CLIENT SETNAME": exactly(1, () => OK),
  "CLIENT SETINFO": exactly(2, () => OK),
};
