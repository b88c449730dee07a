"""Another process can write the balance between this one's GET and its SET."""
import os

import redis

client = redis.Redis.from_url(os.environ["REDIS_URL"])

balance = int(client.get("balance"))
client.set("balance", balance - 100)
print("paid")
