// broken --faults none
// A five-digit PIN is put together one digit at a time.
export default {
  async thread({ redis, id }) {
    const pin = Array.from({ length: 5 }, () => Math.floor(Math.random() * 10)).join("");
    if (await redis.exists(`room:${pin}`)) return null;
    await redis.set(`room:${pin}`, id);
    return pin;
  },
  check: ({ results: [first, second] }) => (first.value === second.value ? "two rooms share a PIN" : null),
};
