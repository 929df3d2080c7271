/** The draft, picture included, kept in the browser from one visit to the next. */

/** @import {Draft} from "./draft.js" */

import { ROOT } from "../kit/address.js";

const STORE = "drafts";

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

function database() {
  opened ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("errante-editor");
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  return opened;
}

/**
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<Result>} ask
 * @returns {Promise<Result>}
 */
async function transact(mode, ask) {
  const transaction = (await database()).transaction(STORE, mode);
  const request = ask(transaction.objectStore(STORE));
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @returns {Promise<Draft | undefined>} */
export const keptDraft = () => transact("readonly", (store) => store.get(ROOT));

/** @param {Draft} draft */
export const keepDraft = (draft) => transact("readwrite", (store) => store.put(draft, ROOT));
