// holds
// No check. Whichever profile is saved last stays, whole.
export default {
  threads: 3,
  thread: ({ redis, id }) => redis.hset("profile", { name: `name ${id}`, city: `city ${id}` }),
};
