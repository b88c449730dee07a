import java.net.URI;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Transaction;

/** WATCH makes the transaction fail if the balance has changed since it was read. */
public class Repaired {
  public static void main(String[] arguments) {
    try (Jedis redis = new Jedis(URI.create(System.getenv("REDIS_URL")), 30_000)) {
      while (!deduct(redis)) System.err.println("The balance changed. Trying again.");
      System.out.println("paid");
    }
  }

  private static boolean deduct(Jedis redis) {
    redis.watch("balance");
    int balance = Integer.parseInt(redis.get("balance"));
    Transaction transaction = redis.multi();
    transaction.set("balance", String.valueOf(balance - 100));
    return transaction.exec() != null;
  }
}
