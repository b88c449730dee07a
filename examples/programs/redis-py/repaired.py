"""redis-py's Lock lets one process in at a time, unless its holder is paused for longer than the lease."""
import os

import redis

client = redis.Redis.from_url(os.environ["REDIS_URL"])

with client.lock("lock", timeout=30, sleep=0.02):
    balance = int(client.get("balance"))
    client.set("balance", balance - 100)
print("paid")
