/** The least that a Node relay can do: `node bare-relay.js <Redis's port>` pipes bytes, and prints its own port. */
import { connect, createServer } from "node:net";

const server = createServer({ noDelay: true }, (client) => {
  const redis = connect({ host: "127.0.0.1", port: Number(process.argv[2]), noDelay: true });
  client.on("error", () => redis.destroy());
  redis.on("error", () => client.destroy());
  client.pipe(redis).pipe(client);
});
server.listen(0, "127.0.0.1", () => console.log(server.address().port));
