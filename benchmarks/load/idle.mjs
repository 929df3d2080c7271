// How much the server grows for tables whose four clients only sit there.
import { setTimeout as sleep } from "node:timers/promises";
import { errante } from "./errante.mjs";
import { finish, job, residentKiB } from "./measuring.mjs";
import { bgio, colyseus } from "./peers.mjs";

const driver = { bgio, colyseus, errante }[job.protocol];
await sleep(200);
const before = residentKiB(job.pid);
const tables = [];
while (tables.length < job.tables) tables.push(await driver(job, tables.length, () => {}));
await sleep(2000);
const after = residentKiB(job.pid);
finish({ kib_per_connection: (after - before) / tables.length / 4, resident_mib: after / 1024 });
