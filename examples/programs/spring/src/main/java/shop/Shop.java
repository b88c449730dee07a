package shop;

import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.autoconfigure.data.redis.RedisProperties;
import org.springframework.context.annotation.Bean;

/** An ordinary Spring Boot app. Each endpoint takes 100 from the key "balance" in a different way. */
@SpringBootApplication
public class Shop {
  public static void main(String[] arguments) {
    SpringApplication.run(Shop.class, arguments);
  }

  @Bean(destroyMethod = "shutdown")
  RedissonClient redisson(RedisProperties redis) {
    Config config = new Config();
    // The default is 30 seconds. The watchdog renews the lease after each third of it.
    config.setLockWatchdogTimeout(3000);
    config.setLazyInitialization(true);
    config.useSingleServer().setAddress("redis://" + redis.getHost() + ":" + redis.getPort());
    return Redisson.create(config);
  }
}
