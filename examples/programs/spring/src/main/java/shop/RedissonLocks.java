package shop;

import java.util.concurrent.TimeUnit;
import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class RedissonLocks {
  private static final long WORK_MS = 200;

  private final Account account;
  private final RedissonClient redisson;

  RedissonLocks(Account account, RedissonClient redisson) {
    this.account = account;
    this.redisson = redisson;
  }

  /** Broken: the argument is a lease, not a time to wait. It turns the watchdog off, and the work outlasts it. */
  @PostMapping("/redisson/lease")
  String withLease() throws InterruptedException {
    RLock lock = redisson.getLock("lock");
    lock.lock(100, TimeUnit.MILLISECONDS);
    return workAndUnlock(lock);
  }

  /** The watchdog renews the lease for as long as the app runs. A pause of the whole app still outlasts it. */
  @PostMapping("/redisson/watchdog")
  String withWatchdog() throws InterruptedException {
    RLock lock = redisson.getLock("lock");
    lock.lock();
    return workAndUnlock(lock);
  }

  /** The deduction no longer depends on the lock, so losing the lock during a pause does no harm. */
  @PostMapping("/redisson/watchdog/lua")
  String withWatchdogAndLua() {
    RLock lock = redisson.getLock("lock");
    lock.lock();
    String result = account.deductInLua();
    try {
      lock.unlock();
    } catch (IllegalMonitorStateException leaseEnded) {
      return result + ", without the lock";
    }
    return result;
  }

  private String workAndUnlock(RLock lock) throws InterruptedException {
    try {
      Thread.sleep(WORK_MS);
      return account.deduct();
    } finally {
      lock.unlock();
    }
  }
}
