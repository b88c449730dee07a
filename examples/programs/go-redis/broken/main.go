// The balance is read before the lock is taken, so it may be stale by the time it is written.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/go-redsync/redsync/v4"
	"github.com/go-redsync/redsync/v4/redis/goredis/v9"
	"github.com/redis/go-redis/v9"
)

func main() {
	if err := deduct(context.Background()); err != nil {
		log.Fatal(err)
	}
	fmt.Println("paid")
}

func deduct(ctx context.Context) error {
	options, err := redis.ParseURL(os.Getenv("REDIS_URL"))
	if err != nil {
		return err
	}
	client := redis.NewClient(options)
	mutex := redsync.New(goredis.NewPool(client)).NewMutex("lock", redsync.WithExpiry(time.Minute))

	balance, err := client.Get(ctx, "balance").Int()
	if err != nil {
		return err
	}
	if err := mutex.Lock(); err != nil {
		return err
	}
	defer mutex.Unlock()
	return client.Set(ctx, "balance", balance-100, 0).Err()
}
