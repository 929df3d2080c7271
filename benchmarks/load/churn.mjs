// Tables open, play a little and are left, at a steady rate. Reads the server's memory each minute.
import { setTimeout as sleep } from "node:timers/promises";
import { errante } from "./errante.mjs";
import { finish, job, residentKiB } from "./measuring.mjs";

let finished = 0;

async function visit() {
  let updates = 0;
  const table = await errante(job, 0, () => {
    if (++updates % 4 !== 0) return;
    if (updates / 4 < job.commands) return table.send(updates / 4);
    table.leave();
    finished++;
  });
  table.send(0);
}

const figures = { mib_at_start: residentKiB(job.pid) / 1024 };
const arrivals = setInterval(visit, 1000 / job.rate);
for (let minute = 1; minute <= job.minutes; minute++) {
  await sleep(60_000);
  figures[`mib_at_minute_${minute}`] = residentKiB(job.pid) / 1024;
}
clearInterval(arrivals);
finish({ ...figures, tables: finished });
