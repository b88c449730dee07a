package shop;

import java.util.List;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class Unlocked {
  private final Account account;

  Unlocked(Account account) {
    this.account = account;
  }

  /** Broken: two requests can read the same balance. */
  @PostMapping("/deduct")
  String deduct() {
    return account.deduct();
  }

  /** Safe from other requests, but broken by a lost reply: Lettuce then sends the script again. */
  @PostMapping("/deduct/lua")
  String deductInLua() {
    return account.deductInLua();
  }

  @PostMapping("/deduct/lua/once")
  String deductOnce() {
    return account.deductOnce();
  }

  /** Broken: the same race, among ten threads that share Lettuce's one connection. */
  @PostMapping("/ten-threads")
  String tenThreads() throws InterruptedException {
    return inTenThreads(account::deduct);
  }

  @PostMapping("/ten-threads/lua")
  String tenThreadsInLua() throws InterruptedException {
    return inTenThreads(account::deductInLua);
  }

  private static String inTenThreads(Runnable task) throws InterruptedException {
    List<Thread> threads = Stream.generate(() -> new Thread(task)).limit(10).toList();
    threads.forEach(Thread::start);
    for (Thread thread : threads) thread.join();
    return "done";
  }
}
