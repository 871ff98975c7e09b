"""redis-py, with its default settings and then in each protocol, against the port that is given."""

import sys

import redis


def exercise(client: redis.Redis) -> None:
    client.flushall()
    assert client.set("name", "ann", ex=100) and client.get("name") == b"ann"
    client.hset("user", mapping={"a": 1})
    assert client.hgetall("user") == {b"a": b"1"}
    client.zadd("board", {"ann": 1.5})
    assert client.zscore("board", "ann") == 1.5
    assert client.pipeline().incr("n").incr("n").execute() == [1, 2]
    assert sorted(client.scan_iter()) == [b"board", b"n", b"name", b"user"]
    assert client.client_info()["qbuf"] == 0
    assert client.info("commandstats")["cmdstat_set"]["failed_calls"] == 0

    with client.pubsub() as listener:
        listener.subscribe("news")
        assert listener.get_message(timeout=30)["type"] == "subscribe"
        assert client.publish("news", "hello") == 1
        assert listener.get_message(timeout=30)["data"] == b"hello"
        listener.unsubscribe()
        assert listener.get_message(timeout=30)["type"] == "unsubscribe"

    with client.monitor() as monitor:
        client.get("name")
        assert any(line["command"] == "GET name" for line in monitor.listen())


for options in ({}, {"protocol": 2}, {"protocol": 3}):
    with redis.Redis(host="127.0.0.1", port=int(sys.argv[1]), **options) as connected:
        exercise(connected)
