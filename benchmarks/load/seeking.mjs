// Joins a table that the server has not loaded, and then asks for its view at many records.
import { connect, request } from "./errante.mjs";
import { finish, job, percentiles } from "./measuring.mjs";

const { table, tokens } = job.stored[0];
const socket = await connect(job);

async function timed(type, fields) {
  const started = performance.now();
  const reply = await request(socket, type, fields);
  return { reply, took: performance.now() - started };
}

const joining = await timed("join", { table, token: tokens.gm });

// The server keeps nothing of a seek, so asking three times only takes out the machine's hiccups.
const seeks = [];
for (let at = 1; at < joining.reply.seq; at += job.stride) {
  const times = [];
  while (times.length < 3) times.push((await timed("view", { at })).took);
  seeks.push(percentiles(times).p50_ms);
}
const { p50_ms, worst_ms } = percentiles(seeks);
finish({ load_seconds: joining.took / 1000, seek_p50_ms: p50_ms, seek_worst_ms: worst_ms });
