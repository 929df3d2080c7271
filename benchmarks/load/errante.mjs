// Errante's wire protocol. Each turn is RollMovement, Move and EndTurn, with its event roll, on a
// ring of Eidos. Windborne characters come to no harm on plain land, so every command is legal.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import WebSocket from "ws";

export const CHARACTERS = ["p0", "p1", "p2", "p3"];

export async function connect({ port }) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/ws`);
  await once(socket, "open");
  return socket;
}

export function request(socket, type, fields) {
  const id = randomUUID();
  socket.send(JSON.stringify({ type, id, ...fields }));
  return new Promise((resolve, reject) => {
    socket.on("message", function hear(data) {
      const message = JSON.parse(data);
      if (message.id !== id) return;
      socket.off("message", hear);
      if (message.type === "refused") reject(new Error(`${data}`));
      else resolve(message);
    });
  });
}

export async function create(job) {
  const socket = await connect(job);
  const created = await request(socket, "create", { key: job.key, scenario: job.scenario });
  socket.close();
  return created;
}

/** A refusal ends the run: a figure counts only if every command was accepted. */
export async function join(job, table, token, onUpdate) {
  const socket = await connect(job);
  const { seq } = await request(socket, "join", { table, token });
  socket.on("message", (data) => {
    if (data.includes('"commit"')) onUpdate(data.length);
    else if (data.includes('"refused"')) throw new Error(`${data}`);
  });
  return { socket, seq };
}

export function seatAt(step) {
  return Math.floor(step / 3) % CHARACTERS.length;
}

export function commandAt(job, step) {
  const round = Math.floor(step / 3 / CHARACTERS.length);
  const path = [(round + 1) % job.scenario.eidos.length];
  const action = [{ type: "RollMovement" }, { type: "Move", path }, { type: "EndTurn" }][step % 3];
  const command = { ...action, character: CHARACTERS[seatAt(step)] };
  return JSON.stringify({ type: "command", id: randomUUID(), command });
}

/** Four players, and `job.spectators`, at a new table or at one of `job.stored`. */
export async function errante(job, number, onUpdate) {
  const { table, tokens } = job.stored?.[number] ?? (await create(job));
  const players = CHARACTERS.map((character) => tokens.players[character]);
  const seats = [];
  for (const token of [...players, ...Array(job.spectators ?? 0).fill(tokens.spectator)]) {
    seats.push(await join(job, table, token, onUpdate));
  }
  const played = seats[0].seq - 1;
  return {
    send: (step) => seats[seatAt(played + step)].socket.send(commandAt(job, played + step)),
    leave() {
      for (const { socket } of seats) socket.close();
    },
  };
}
