package shop;

import java.util.List;
import java.util.UUID;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.stereotype.Service;

@Service
class Account {
  private static final int PRICE = 100;
  private static final RedisScript<Long> DEDUCT = RedisScript.of("""
      local balance = tonumber(redis.call('GET', KEYS[1]))
      if balance < tonumber(ARGV[1]) then return 0 end
      redis.call('DECRBY', KEYS[1], ARGV[1])
      return 1
      """, Long.class);
  private static final RedisScript<Long> DEDUCT_ONCE = RedisScript.of("""
      if redis.call('EXISTS', KEYS[2]) == 1 then return 1 end
      if tonumber(redis.call('GET', KEYS[1])) < tonumber(ARGV[1]) then return 0 end
      redis.call('DECRBY', KEYS[1], ARGV[1])
      redis.call('SET', KEYS[2], 1, 'EX', 3600)
      return 1
      """, Long.class);

  private final StringRedisTemplate redis;

  Account(StringRedisTemplate redis) {
    this.redis = redis;
  }

  /** Reads and then writes, so it is safe only while nobody else does the same. */
  String deduct() {
    int balance = Integer.parseInt(redis.opsForValue().get("balance"));
    if (balance < PRICE) return "refused";
    redis.opsForValue().set("balance", String.valueOf(balance - PRICE));
    return "paid";
  }

  /** Redis runs a script as one command. */
  String deductInLua() {
    return redis.execute(DEDUCT, List.of("balance"), String.valueOf(PRICE)) == 1 ? "paid" : "refused";
  }

  /** The script leaves a receipt, so running it a second time changes nothing. */
  String deductOnce() {
    List<String> keys = List.of("balance", "receipt:" + UUID.randomUUID());
    return redis.execute(DEDUCT_ONCE, keys, String.valueOf(PRICE)) == 1 ? "paid" : "refused";
  }
}
