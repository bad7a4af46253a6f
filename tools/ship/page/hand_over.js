// Hands a dropped Lua game from the arcade's page to the player's, which is loaded only then.
//
// The files wait in IndexedDB, because a page that is being left can pass on nothing else as large.

const STORE = "dropped";
/** The player's address ends with this when it has files to collect. */
const FRAGMENT = "#dropped";

/** @typedef {[string, Uint8Array][]} Files */

/**
 * Makes one request, and returns its result once the transaction is complete.
 * @template Result
 * @param {(store: IDBObjectStore) => IDBRequest<Result>} makeRequest
 * @returns {Promise<Result>}
 */
function transact(makeRequest) {
  return new Promise((done, fail) => {
    const opening = indexedDB.open("coinop-hand-over");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = () => fail(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, "readwrite");
      const request = makeRequest(transaction.objectStore(STORE));
      transaction.oncomplete = () => done(request.result);
      transaction.onabort = () => fail(transaction.error);
    };
  });
}

/** @param {Files} files */
export function isLuaGame(files) {
  return files.some(([path]) => /(\.coinop|(^|\/)main\.lua)$/i.test(path));
}

/**
 * @param {Files} files
 * @param {string} playerPage
 */
export async function handOver(files, playerPage) {
  await transact((store) => store.put(files, STORE));
  location.assign(playerPage + FRAGMENT);
}

/**
 * Opens the player's page if the text holds an invitation to a Lua game.
 * @param {string} text
 * @param {string | undefined} playerPage
 */
export function handOverInvitation(text, playerPage) {
  const invitation = /coinop-join(:|%3A)lua(\/|%2F).*/is.exec(text);
  if (invitation && playerPage) {
    location.replace(`${playerPage}#${invitation[0].replace(/\s/g, "")}`);
  }
}

/**
 * The files stay stored, so that a reload opens the same game.
 * @returns {Promise<Files | undefined>}
 */
export async function handedOverFiles() {
  return location.hash === FRAGMENT ? transact((store) => store.get(STORE)) : undefined;
}
