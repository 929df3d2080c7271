// One command in flight at each table. It is done when every client there has its update.
import { setTimeout as sleep } from "node:timers/promises";
import { errante } from "./errante.mjs";
import { cpuSeconds, finish, job, percentiles } from "./measuring.mjs";
import { bgio, colyseus } from "./peers.mjs";

const driver = { bgio, colyseus, errante }[job.protocol];
const clients = 4 + (job.spectators ?? 0);
let latencies = [];
let bytes = 0;

async function openTable(number) {
  const table = { step: 0, updates: 0, sentAt: 0 };
  const seats = await driver(job, number, (size) => {
    if (++table.updates < clients) return;
    latencies.push(performance.now() - table.sentAt);
    bytes += size;
    table.updates = 0;
    table.step++;
    table.next();
  });
  table.next = () => {
    table.sentAt = performance.now();
    seats.send(table.step);
  };
  return table;
}

const tables = [];
while (tables.length < job.tables) tables.push(await openTable(tables.length));
await sleep(300);
for (const table of tables) table.next();
await sleep(job.warm * 1000);

const snapshot = () => ({
  at: performance.now() / 1000,
  server: cpuSeconds(job.pid),
  redis: cpuSeconds(job.redis_pid),
  steps: tables.map((table) => table.step),
});
latencies = [];
bytes = 0;
const before = snapshot();
await sleep(job.seconds * 1000);
const after = snapshot();

if (after.steps.some((step, index) => step === before.steps[index])) {
  throw new Error("A table stood still.");
}
const commands = latencies.length;
const system = (who) => after[who].system - before[who].system;
const used = (who) => after[who].user - before[who].user + system(who);
finish({
  commands_per_cpu_second: commands / used("server"),
  counting_redis: commands / (used("server") + used("redis")),
  commands_per_second: commands / (after.at - before.at),
  kernel_share: system("server") / used("server"),
  update_bytes: bytes / commands,
  commands_per_table: after.steps.reduce((sum, step) => sum + step) / tables.length,
  ...percentiles(latencies),
});
