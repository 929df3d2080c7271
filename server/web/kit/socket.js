// The connection to the server. It notices when it is dead, comes back by itself, and sends
// every unanswered request again under the same id.

import { refusalText, t } from "./i18n.js";

/** @import { Push, Refused, Replies } from "./types.js" */
/** @typedef {"connecting" | "online" | "offline" | "closed"} SocketState */
/**
 * @typedef {<Type extends keyof Replies>(
 *   request: {type: Type, id?: string} & Record<string, unknown>
 * ) => Promise<Replies[Type]>} Ask
 */
/**
 * @typedef {object} SocketOptions
 * @property {(ask: Ask) => Promise<unknown>} [greet] Runs first on every connection, as a join
 *   does. Other requests wait for it. If it throws, the connection is tried again.
 * @property {(push: Push) => void} [onPush]
 * @property {(state: SocketState) => void} [onState]
 * @property {(code: number) => void} [onClose] The server closed one connection with this code.
 */
/**
 * @typedef {object} Waiting
 * @property {string} frame
 * @property {boolean} greeting It belongs to one connection, and dies with it.
 * @property {(reply: any) => void} resolve
 * @property {(error: Error) => void} reject
 */

const MESSAGE_TOO_BIG = 1009;
const IDLE_MS = 5000;
const SLOW_REPLY_MS = 1000;
const PATIENCE_MS = 4000;
const MAX_PATIENCE_MS = 32_000;
const RETRY_MS = 1000;
const MAX_BACKOFF_MS = 4000;

/** The server said no. The message is in the reader's language. */
export class Refusal extends Error {
  /** @param {Refused} reply */
  constructor(reply) {
    super(refusalText(reply));
    this.reply = reply;
    this.code = reply.code;
  }
}

/** `crypto.randomUUID` is withheld on plain http. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Half of an emoji would make a whole frame unreadable, its id too, and so never be answered.
 * @param {string} _key
 * @param {unknown} value
 */
function wholeCharacters(_key, value) {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
}

export class Socket {
  /** @type {SocketState} */
  state = "connecting";
  #options;
  /** @type {WebSocket | null} */
  #wire = null;
  /** @type {Map<string, Waiting>} */
  #waiting = new Map();
  #heardAt = 0;
  /** @type {number | null} When the server was asked for a sign of life that has yet to come. */
  #probedAt = null;
  #patience = PATIENCE_MS;
  #failures = 0;
  #reconnection = 0;
  #watch = window.setInterval(() => this.#checkPulse(), 500);
  #listening = new AbortController();

  /** @param {SocketOptions} [options] */
  constructor(options = {}) {
    this.#options = options;
    const { signal } = this.#listening;
    const wake = () => this.wake();
    document.addEventListener("visibilitychange", wake, { signal });
    for (const name of ["online", "offline", "pageshow"]) addEventListener(name, wake, { signal });
    this.#connect();
  }

  /**
   * Resolves with the reply, however many connections that takes, or throws a `Refusal`.
   * @type {Ask}
   */
  request = (request) => this.#ask(request, false);

  /** Checks the connection now, or tries again now if there is none. */
  wake() {
    if (this.state === "closed") return;
    if (this.#wire === null) this.#connect();
    else this.#probe();
  }

  /** Gives this connection up, and starts another. */
  reconnect() {
    if (this.state === "closed") return;
    this.#hangUp();
    this.#setState("offline");
    const backoff = Math.min(MAX_BACKOFF_MS, 250 * 2 ** this.#failures++);
    const jittered = backoff * (0.5 + Math.random() / 2);
    this.#reconnection = window.setTimeout(() => this.#connect(), jittered);
  }

  /** Ends it for good. Requests that are still waiting never settle. */
  close() {
    this.#hangUp();
    clearInterval(this.#watch);
    this.#listening.abort();
    this.#setState("closed");
  }

  #connect() {
    clearTimeout(this.#reconnection);
    const url = new URL("../ws", import.meta.url);
    url.protocol = url.protocol.replace("http", "ws");
    const wire = new WebSocket(url);
    this.#wire = wire;
    this.#probedAt = Date.now();
    wire.onopen = () => this.#opened(wire);
    wire.onmessage = (event) => this.#receive(JSON.parse(event.data));
    wire.onclose = (event) => {
      if (event.code === MESSAGE_TOO_BIG) this.#abandonLargest();
      this.#options.onClose?.(event.code);
      this.reconnect();
    };
  }

  /** @param {WebSocket} wire */
  async #opened(wire) {
    this.#heard();
    try {
      await this.#options.greet?.((request) => this.#ask(request, true));
    } catch (error) {
      if (this.#wire !== wire) return;
      this.reconnect();
      if (error instanceof Refusal) return;
      throw error;
    }
    if (this.#wire !== wire) return;
    this.#failures = 0;
    for (const { frame } of this.#waiting.values()) wire.send(frame);
    this.#setState("online");
  }

  #hangUp() {
    clearTimeout(this.#reconnection);
    const wire = this.#wire;
    if (wire === null) return;
    this.#wire = wire.onopen = wire.onmessage = wire.onclose = null;
    wire.close();
    for (const [id, waiting] of this.#waiting) {
      if (!waiting.greeting) continue;
      this.#waiting.delete(id);
      waiting.reject(new Error("The connection was lost"));
    }
  }

  /**
   * @param {{type: string, id?: string}} request
   * @param {boolean} greeting
   * @returns {Promise<any>}
   */
  #ask(request, greeting) {
    const id = request.id ?? randomId();
    const frame = JSON.stringify({ ...request, id }, wholeCharacters);
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, { frame, greeting, resolve, reject });
      this.#send(id);
    });
  }

  /** @param {string} id */
  #send(id) {
    const waiting = this.#waiting.get(id);
    if (waiting === undefined || this.#wire?.readyState !== WebSocket.OPEN) return;
    if (waiting.greeting || this.state === "online") this.#wire.send(waiting.frame);
  }

  /** @param {Push | Refused | {type: "pong", id: string}} message */
  #receive(message) {
    this.#heard();
    if (!("id" in message)) {
      this.#options.onPush?.(message);
      return;
    }
    const id = message.id ?? "";
    const waiting = this.#waiting.get(id);
    if (waiting === undefined) return;
    if (message.type === "refused" && ["unavailable", "rate_limited"].includes(message.code)) {
      setTimeout(() => this.#send(id), RETRY_MS);
      return;
    }
    this.#waiting.delete(id);
    if (message.type === "refused") waiting.reject(new Refusal(message));
    else waiting.resolve(message);
  }

  /** Sent again, it would end every connection in the same way. */
  #abandonLargest() {
    const [largest] = [...this.#waiting].sort(([, a], [, b]) => b.frame.length - a.frame.length);
    if (largest === undefined) return;
    const [id, waiting] = largest;
    this.#waiting.delete(id);
    waiting.reject(new Error(t("link.too_large")));
  }

  #heard() {
    this.#heardAt = Date.now();
    this.#probedAt = null;
  }

  #probe() {
    if (this.#probedAt !== null || this.#wire?.readyState !== WebSocket.OPEN) return;
    this.#probedAt = Date.now();
    this.#wire.send(JSON.stringify({ type: "ping", id: "pulse" }));
  }

  #checkPulse() {
    if (this.#wire === null) return;
    if (this.#probedAt === null) {
      const allowed = this.#waiting.size > 0 ? SLOW_REPLY_MS : IDLE_MS;
      if (Date.now() - this.#heardAt > allowed) this.#probe();
      else if (this.state === "online" && this.#waiting.size === 0) this.#patience = PATIENCE_MS;
    } else if (Date.now() - this.#probedAt > this.#patience) {
      // A link that is only slow gets longer each time, so that a large reply does get through.
      this.#patience = Math.min(MAX_PATIENCE_MS, this.#patience * 2);
      this.reconnect();
    }
  }

  /** @param {SocketState} state */
  #setState(state) {
    if (this.state === state) return;
    this.state = state;
    this.#options.onState?.(state);
  }
}
