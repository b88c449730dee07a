"""Searches the redis-py example's deduction with frontrun: search.py unlocked|locked THREADS SECONDS"""
import json
import os
import sys

import frontrun
import redis


def connect():
    return redis.Redis.from_url(os.environ["REDIS_URL"])


def setup():
    client = connect()
    client.delete("lock")
    client.set("balance", 1000)
    return "balance"


def deduct(client):
    balance = int(client.get("balance"))
    client.set("balance", balance - 100)


def unlocked(_):
    deduct(connect())


def locked(_):
    client = connect()
    with client.lock("lock", timeout=30, sleep=0.02):
        deduct(client)


outcomes = set()


def note_outcome(_):
    outcomes.add(int(connect().get("balance")))
    return True


if __name__ == "__main__":
    form, threads, seconds = sys.argv[1:]
    result = frontrun.explore(
        setup=setup,
        workers={"unlocked": unlocked, "locked": locked}[form],
        count=int(threads),
        invariant=note_outcome,
        execution="process",
        reuse_workers=True,
        preemption_bound=None,
        stop_on_first=False,
        total_timeout=float(seconds),
    )
    print(json.dumps({"runs": result.num_explored, "exhausted": result.exhausted, "outcomes": len(outcomes)}))
