/** What the editor asks of the server, which alone reads files and knows the rules. */

/** @import {Replies} from "../kit/types.js" */
/** @import {Draft} from "./draft.js" */

import { base64Of } from "../kit/base64.js";
import { t } from "../kit/i18n.js";
import { Refusal, Socket } from "../kit/socket.js";
import { scenarioOf } from "./draft.js";

const PIECE_BYTES = 256 * 1024;
const MOST_FILE_MIB = 32;
const UPLOAD_ATTEMPTS = 3;

export class Host {
  key = "";
  onState = () => {};
  #connections = 0;
  #socket = new Socket({
    onState: (state) => {
      if (state === "offline") this.#connections++;
      this.onState();
    },
  });
  /** @type {Promise<unknown>} A connection holds one upload, so they take turns. */
  #lastUpload = Promise.resolve();

  get isOffline() {
    return this.#socket.state === "offline";
  }

  async scenarios() {
    return (await this.#socket.request({ type: "scenarios", key: this.key })).scenarios;
  }

  /** @param {string | object} scenario A bundled one's name, or a scenario. */
  check(scenario) {
    return this.#socket.request({ type: "check", key: this.key, scenario });
  }

  /** @type {(file: File, seaTiles: number[]) => Promise<Replies["check"]>} */
  async read(file, seaTiles) {
    if (file.size > MOST_FILE_MIB * 2 ** 20) {
      throw new Error(t("editor.open.too_large", { name: file.name, limit: MOST_FILE_MIB }));
    }
    const fields = { key: this.key, filename: file.name, sea_tiles: seaTiles };
    return this.#withUpload(file, () => this.#socket.request({ type: "check", ...fields }));
  }

  /**
   * @param {Draft} draft
   * @param {string} id The same id gives the same table, however often it is sent.
   */
  create(draft, id) {
    /** @param {object} scenario */
    const create = (scenario) =>
      this.#socket.request({ type: "create", id, key: this.key, scenario });
    if (!draft.picture) return create(scenarioOf(draft));
    const { file } = draft.picture;
    return this.#withUpload(file, (digest) =>
      create(scenarioOf(draft, { digest, media_type: file.type })),
    );
  }

  /**
   * An upload is lost with its connection, so after a drop it starts again.
   * @template Reply
   * @param {Blob} file
   * @param {(digest: string) => Promise<Reply>} use
   * @returns {Promise<Reply>}
   */
  #withUpload(file, use) {
    const attempts = async () => {
      for (let attempt = 1; ; attempt++) {
        const connection = this.#connections;
        try {
          return await use(await this.#upload(file));
        } catch (error) {
          const wasDropped = error instanceof Refusal && connection !== this.#connections;
          if (!wasDropped || attempt === UPLOAD_ATTEMPTS) throw error;
        }
      }
    };
    const done = this.#lastUpload.then(attempts, attempts);
    this.#lastUpload = done;
    return done;
  }

  /** @param {Blob} file */
  async #upload(file) {
    for (let offset = 0; ; offset += PIECE_BYTES) {
      const data = await base64Of(file.slice(offset, offset + PIECE_BYTES));
      const { digest } = await this.#socket.request({
        type: "upload",
        key: this.key,
        offset,
        data,
      });
      if (offset + PIECE_BYTES >= file.size) return digest;
    }
  }
}
