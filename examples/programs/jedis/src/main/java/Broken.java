import java.net.URI;
import redis.clients.jedis.Jedis;

/** Another process can write the balance between this one's GET and its SET. */
public class Broken {
  public static void main(String[] arguments) {
    try (Jedis redis = new Jedis(URI.create(System.getenv("REDIS_URL")), 30_000)) {
      int balance = Integer.parseInt(redis.get("balance"));
      redis.set("balance", String.valueOf(balance - 100));
      System.out.println("paid");
    }
  }
}
