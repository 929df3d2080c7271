// The peers' wire protocols. Each driver seats four clients at a table, calls onUpdate(bytes)
// for every update that any of them gets, and returns { send(step) }.
import WebSocket from "ws";

const SEATS = [0, 1, 2, 3];

// Raw socket.io framing, so that the load decodes no more of an update than it does of Errante's.
function bgioSeat(port, match, seat, onUpdate) {
  return new Promise((resolve, reject) => {
    const socket = new WebSocket(`ws://127.0.0.1:${port}/socket.io/?EIO=4&transport=websocket`);
    socket.on("error", reject).on("close", () => reject(new Error("closed")));
    socket.on("message", (data) => {
      const head = data.latin1Slice(0, Math.min(data.length, 17));
      if (head.startsWith('42/race,["update"')) onUpdate(data.length);
      else if (head[0] === "0") socket.send("40/race,");
      else if (head === "2") socket.send("3");
      else if (head.startsWith("40")) {
        socket.send(`42/race,${JSON.stringify(["sync", match, `${seat}`, null, 4])}`);
      } else if (head.startsWith('42/race,["sync"')) resolve(socket);
    });
  });
}

export async function bgio({ port }, number, onUpdate) {
  const match = `t${number}`;
  const sockets = [];
  for (const seat of SEATS) sockets.push(await bgioSeat(port, match, seat, onUpdate));
  return {
    send(step) {
      const playerID = `${step % 4}`;
      const action = { type: "MAKE_MOVE", payload: { type: "roll", args: [step % 8], playerID } };
      const update = ["update", action, step, match, playerID];
      sockets[step % 4].send(`42/race,${JSON.stringify(update)}`);
    },
  };
}

export async function colyseus({ port }, _number, onUpdate) {
  const { Client } = await import("@colyseus/sdk");
  const client = new Client(`ws://127.0.0.1:${port}`);
  const rooms = [await client.create("race")];
  while (rooms.length < SEATS.length) rooms.push(await client.joinById(rooms[0].roomId));
  for (const room of rooms) {
    room.reconnection.enabled = false;
    // Once joined, count frames without decoding them, as the other drivers do.
    room.connection.transport.ws.onmessage = ({ data }) => {
      if (data.byteLength > 200) onUpdate(data.byteLength);
    };
  }
  return { send: (step) => rooms[step % 4].send("roll", { piece: step % 8 }) };
}
