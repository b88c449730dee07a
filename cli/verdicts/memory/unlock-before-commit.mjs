// broken --faults none
// The lock is released before the database commits.
class Database {
  #stock = 1;
  #sold = 0;
  stock = () => this.#stock;
  sold = () => this.#sold;
  commit(stock) {
    this.#stock = stock;
    this.#sold++;
  }
}

export default {
  shared: () => new Database(),
  async thread({ redis, shared, retry }) {
    await retry(() => redis.set("lock", 1, "NX"));
    const stock = await shared.stock();
    await redis.del("lock");
    if (stock > 0) await shared.commit(stock - 1);
  },
  check: ({ shared }) => (shared.sold() > 1 ? "the last item was sold twice" : undefined),
};
