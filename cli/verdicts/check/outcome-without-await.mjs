// refused: still in flight
export default {
  thread: ({ redis }) => redis.incr("n"),
  outcome({ redis }) {
    let n = 0;
    redis.get("n").then((value) => {
      n = value;
    });
    return n;
  },
};
