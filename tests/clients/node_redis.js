// npm's `redis`, with its default settings, against the port that is given.
import assert from "node:assert/strict";
import { argv } from "node:process";
import { createClient } from "redis";

const client = await createClient({ url: `redis://127.0.0.1:${argv[2]}` }).connect();
await client.flushAll();

await client.set("name", "张三", { expiration: { type: "EX", value: 100 } });
assert.equal(await client.get("name"), "张三");
assert.equal(await client.get("none"), null);
await client.hSet("user", { a: "1", b: "2" });
assert.deepEqual({ ...(await client.hGetAll("user")) }, { a: "1", b: "2" });
await client.zAdd("board", { value: "ann", score: 1.5 });
assert.deepEqual(await client.zRangeWithScores("board", 0, -1), [{ value: "ann", score: 1.5 }]);
assert.deepEqual(await client.multi().incr("n").incr("n").exec(), [1, 2]);
await assert.rejects(client.lPush("name", "x"), /WRONGTYPE/);
assert.equal((await client.clientInfo()).db, 0);

const subscriber = await client.duplicate().connect();
/** @type {(key: string) => void} */
let announce = () => {};
/** @type {Promise<string>} */
const expired = new Promise((resolve) => (announce = resolve));
await client.configSet("notify-keyspace-events", "Ex");
await subscriber.subscribe("__keyevent@0__:expired", announce);
await client.pSetEx("token", 10, "1");
assert.equal(await expired, "token");

await subscriber.close();
await client.close();
