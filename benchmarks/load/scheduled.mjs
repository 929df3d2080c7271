// Commands leave on a schedule, whatever the replies do, and each is timed from when it was due.
// One client at each table, the GM, sends them all: only one socket keeps them in order.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { CHARACTERS, commandAt, create, join } from "./errante.mjs";
import { finish, job, percentiles } from "./measuring.mjs";

const timings = [];

async function openTable() {
  const { table, tokens } = await create(job);
  const players = CHARACTERS.slice(1).map((character) => tokens.players[character]);
  const sent = [];
  const seats = [];
  for (const token of [tokens.gm, ...players]) {
    let heard = 0;
    const seat = await join(job, table, token, () => {
      const command = sent[heard++];
      if (++command.updates < seats.length) return;
      timings.push({ due: command.due, took: performance.now() - command.due });
    });
    seats.push(seat);
  }
  return (due) => {
    seats[0].socket.send(commandAt(job, sent.length));
    sent.push({ due, updates: 0 });
  };
}

async function doCostly(worker) {
  worker.postMessage("go");
  const [figures] = await once(worker, "message");
  return figures;
}

const worker = job.costly && new Worker(new URL("costly.mjs", import.meta.url), { workerData: job });
const tables = [];
while (tables.length < job.tables) tables.push(await openTable());

const start = performance.now();
const dueAt = (number) => start + (number * 1000) / job.rate;
let count = 0;
const clock = setInterval(() => {
  for (; dueAt(count) <= performance.now(); count++) tables[count % tables.length](dueAt(count));
}, 1);

await sleep(job.warm * 1000);
const from = performance.now();
const beside = worker ? await doCostly(worker) : await sleep(job.seconds * 1000);
clearInterval(clock);
while (timings.length < count) await sleep(10);

const measured = timings.filter(({ due }) => due >= from).map(({ took }) => took);
finish({ commands: measured.length, ...percentiles(measured), ...beside });
