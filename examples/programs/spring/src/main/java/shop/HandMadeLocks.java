package shop;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.springframework.data.redis.core.RedisTemplate;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class HandMadeLocks {
  private static final String LOCK = "lock";
  private static final Duration LEASE = Duration.ofSeconds(10);
  private static final Duration DEADLINE = Duration.ofSeconds(1);
  private static final RedisScript<Long> RELEASE = RedisScript.of("""
      if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
      return redis.call('DEL', KEYS[1])
      """, Long.class);

  private final Account account;
  private final StringRedisTemplate strings;
  /** Spring's plain template, which writes keys and values in Java's serialised form. */
  private final RedisTemplate<Object, Object> objects;

  HandMadeLocks(Account account, StringRedisTemplate strings, RedisTemplate<Object, Object> redisTemplate) {
    this.account = account;
    this.strings = strings;
    this.objects = redisTemplate;
  }

  /** Broken by a pause: the lease can end between GET and DEL, which then deletes the next holder's lock. */
  @PostMapping("/spin")
  String spin() throws InterruptedException {
    String token = UUID.randomUUID().toString();
    if (!untilDeadline(() -> strings.opsForValue().setIfAbsent(LOCK, token, LEASE))) return "busy";
    try {
      return account.deductInLua();
    } finally {
      if (token.equals(strings.opsForValue().get(LOCK))) strings.delete(LOCK);
    }
  }

  @PostMapping("/spin/lua-release")
  String spinWithLuaRelease() throws InterruptedException {
    String token = UUID.randomUUID().toString();
    if (!untilDeadline(() -> strings.opsForValue().setIfAbsent(LOCK, token, LEASE))) return "busy";
    try {
      return account.deductInLua();
    } finally {
      strings.execute(RELEASE, List.of(LOCK), token);
    }
  }

  /** Broken: without NX every request "takes" the lock. */
  @PostMapping("/plain")
  String plain() {
    objects.opsForValue().set(LOCK, UUID.randomUUID().toString(), LEASE);
    try {
      return account.deduct();
    } finally {
      objects.delete(LOCK);
    }
  }

  @PostMapping("/plain/nx")
  String plainWithNx() throws InterruptedException {
    String token = UUID.randomUUID().toString();
    while (!objects.opsForValue().setIfAbsent(LOCK, token, LEASE)) Thread.sleep(20);
    try {
      return account.deduct();
    } finally {
      objects.delete(LOCK);
    }
  }

  /** Broken by a crash between SETNX and EXPIRE, which leaves a lock that never expires. */
  @PostMapping("/setnx")
  String setnxThenExpire() throws InterruptedException {
    while (!strings.opsForValue().setIfAbsent(LOCK, "taken")) Thread.sleep(20);
    strings.expire(LOCK, LEASE);
    try {
      return account.deduct();
    } finally {
      strings.delete(LOCK);
    }
  }

  @PostMapping("/setnx/with-lease")
  String setWithLease() throws InterruptedException {
    while (!strings.opsForValue().setIfAbsent(LOCK, "taken", LEASE)) Thread.sleep(20);
    try {
      return account.deduct();
    } finally {
      strings.delete(LOCK);
    }
  }

  private static boolean untilDeadline(BooleanSupplier attempt) throws InterruptedException {
    Instant deadline = Instant.now().plus(DEADLINE);
    while (!attempt.getAsBoolean()) {
      if (Instant.now().isAfter(deadline)) return false;
      Thread.sleep(20);
    }
    return true;
  }
}
