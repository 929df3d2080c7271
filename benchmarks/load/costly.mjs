// One costly thing, done on a thread of its own so that reading its replies delays no other load.
import { once } from "node:events";
import { parentPort, workerData as job } from "node:worker_threads";
import { connect, create, request } from "./errante.mjs";

const { key, costly } = job;
const socket = await connect(job);

async function joinAsGm({ table, tokens }) {
  await request(socket, "join", { table, token: tokens.gm });
}

const steps = {
  join: () => joinAsGm(costly.stored),
  create: async () => joinAsGm(await create({ ...job, scenario: costly.scenario })),
  fork: () => request(socket, "fork", { key, table: costly.stored.table }),
  actions: () => request(socket, "actions", { character: costly.character }),
  async verify() {
    const { verdict } = await request(socket, "verify", {});
    if (verdict.problem) throw new Error(JSON.stringify(verdict));
  },
};

await once(parentPort, "message");
const figures = {};
for (const step of costly.steps) {
  const started = performance.now();
  await steps[step]();
  figures[`${step}_seconds`] = (performance.now() - started) / 1000;
}
parentPort.postMessage(figures);
