// broken --faults none
// The answer to a query arrives after a write has cleared the cache in memory, and fills it again.
const cache = new Map();

export default {
  oneProcess: true,
  shared: () => ({ prices: new Map([["tea", 1]]) }),
  async thread({ shared, id }) {
    if (id === 0) return void cache.set("tea", await shared.prices.get("tea"));
    await shared.prices.delete("tea");
    cache.delete("tea");
  },
  check: () => (cache.get("tea") === 1 ? "a withdrawn price is cached" : undefined),
};
