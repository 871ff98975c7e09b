// ioredis, with its default settings, against the port that is given.
import assert from "node:assert/strict";
import { once } from "node:events";
import { argv } from "node:process";
import { Redis } from "ioredis";

const client = new Redis(Number(argv[2]));
await client.flushall();

await client.hset("user", { a: "1", b: "2" });
assert.deepEqual(await client.hgetall("user"), { a: "1", b: "2" });
assert.deepEqual(await client.pipeline().set("n", 1).incr("n").exec(), [
  [null, "OK"],
  [null, 2],
]);

const other = client.duplicate();
const popped = other.blpop("jobs", 0);
await client.rpush("jobs", "first");
assert.deepEqual(await popped, ["jobs", "first"]);

await other.psubscribe("news.*");
/** @type {Promise<string[]>} */
const heard = once(other, "pmessage");
assert.equal(await client.publish("news.tech", "hello"), 1);
assert.deepEqual(await heard, ["news.*", "news.tech", "hello"]);

const monitor = await client.monitor();
/** @type {Promise<unknown[]>} */
const seen = once(monitor, "monitor");
await client.get("n");
assert.deepEqual((await seen)[1], ["get", "n"]);

monitor.disconnect();
other.disconnect();
await client.quit();
