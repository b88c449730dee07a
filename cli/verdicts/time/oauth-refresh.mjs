// broken
// An access token is renewed in its last 30 s, and a refresh token may be used only once.
export default {
  setup: ({ redis }) =>
    redis.set(
      "auth",
      JSON.stringify({ refresh: "r1", expires: new Date(Date.now() + 3_600_000).toISOString() }),
    ),
  async thread({ redis, id }) {
    const auth = JSON.parse(await redis.get("auth"));
    const left = Date.parse(auth.expires) - Date.now();
    if (left > 30_000 || left <= 0) return;
    await redis.sadd(`used:${auth.refresh}`, id);
    await redis.set(
      "auth",
      JSON.stringify({ refresh: "r2", expires: new Date(Date.now() + 3_600_000).toISOString() }),
    );
  },
  async check({ redis }) {
    if ((await redis.scard("used:r1")) > 1) return "a refresh token was used twice";
  },
};
