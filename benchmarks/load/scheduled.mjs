// Commands leave on a schedule, whatever the replies do, and each is timed from when it was due.
// One client at each table, the GM, sends them all: only one socket keeps them in order.
import { setTimeout as sleep } from "node:timers/promises";
import { CHARACTERS, commandAt, connect, create, join, request } from "./errante.mjs";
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

async function loadAndVerify({ table, tokens }) {
  const socket = await connect(job);
  const started = performance.now();
  await request(socket, "join", { table, token: tokens.gm });
  const loaded = performance.now();
  const { verdict } = await request(socket, "verify", {});
  if (verdict.problem) throw new Error(JSON.stringify(verdict));
  return {
    load_seconds: (loaded - started) / 1000,
    verify_seconds: (performance.now() - loaded) / 1000,
  };
}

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
const beside = job.stored ? await loadAndVerify(job.stored[0]) : await sleep(job.seconds * 1000);
clearInterval(clock);
while (timings.length < count) await sleep(10);

const measured = timings.filter(({ due }) => due >= from).map(({ took }) => took);
finish({ commands: measured.length, ...percentiles(measured), ...beside });
