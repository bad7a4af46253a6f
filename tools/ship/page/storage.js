// Keeps the player's files, for `engine/app/src/storage/browser.rs`, which cannot wait for a promise.
//
// Saves, settings and levels are small and shared between tabs, so they are in local storage. A value
// there is the time of writing in milliseconds, a space, and the bytes in Base64.
//
// Replays can be large, so they are in IndexedDB, with a copy in memory to read from. A closing page
// may not finish a transaction, so a replay also waits in local storage, if it fits, until IndexedDB
// has it. Whatever a page finds waiting there it moves across, which includes the replays of 0.1.0.

const PREFIX = "coinop/";
const STORE = "replays";
const RETRY_MILLISECONDS = 5000;

/** @typedef {{ path: string, time: number, bytes: Uint8Array }} StoredFile */

/** @type {Map<string, StoredFile>} */
const replays = new Map();
/** @type {Map<string, StoredFile | undefined>} The changes that IndexedDB lacks. `undefined` is a deletion. */
const pending = new Map();
const otherTabs = new BroadcastChannel("coinop-replays");
/** @type {IDBDatabase | undefined} */
let database;
let hasFailed = false;

/** @param {string} path */
function isReplay(path) {
  return path.endsWith(".replay");
}

/** Returns nothing if the browser lets this site store nothing. */
function local() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

function localPaths() {
  return Object.keys(local() ?? {}).filter((path) => path.startsWith(PREFIX));
}

/** @param {string} path */
function localTime(path) {
  const value = local()?.getItem(path);
  return typeof value === "string" ? parseInt(value) || 0 : undefined;
}

/** @param {string} path */
function readLocal(path) {
  try {
    const text = local()?.getItem(path)?.split(" ")[1];
    return text === undefined ? undefined : Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  } catch {
    return undefined;
  }
}

/** @param {StoredFile} file */
function writeLocal({ path, time, bytes }) {
  try {
    localStorage.setItem(path, `${time} ${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))}`);
    return true;
  } catch {
    return false;
  }
}

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function resultOf(request) {
  return new Promise((done, fail) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => fail(request.error);
  });
}

function openDatabase() {
  const request = indexedDB.open("coinop");
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "path" });
  return resultOf(request);
}

/** Writes every pending change in one transaction, so that no old run is deleted without its new file. */
async function flush() {
  const changes = Array.from(pending);
  try {
    // The browser may have closed the connection.
    const connection = hasFailed || !database ? (database = await openDatabase()) : database;
    const transaction = connection.transaction(STORE, "readwrite");
    const store = transaction.objectStore(STORE);
    for (const [path, file] of pending) {
      void (file ? store.put(file) : store.delete(path));
    }
    transaction.commit();
    await new Promise((done, fail) => Object.assign(transaction, { oncomplete: done, onabort: fail }));
  } catch {
    if (!hasFailed) {
      const retry = setInterval(() => (hasFailed ? flush() : clearInterval(retry)), RETRY_MILLISECONDS);
    }
    hasFailed = true;
    return;
  }
  hasFailed = false;
  for (const [path, file] of changes.filter(([path, file]) => pending.get(path) === file)) {
    pending.delete(path);
    if (file && (localTime(path) ?? Infinity) <= file.time) {
      local()?.removeItem(path);
    }
  }
}

/**
 * @param {string} path
 * @param {StoredFile | undefined} file
 */
function setInMemory(path, file) {
  void (file ? replays.set(path, file) : replays.delete(path));
}

/**
 * @param {string} path
 * @param {StoredFile | undefined} file
 */
function changeReplay(path, file) {
  setInMemory(path, file);
  pending.set(path, file);
  otherTabs.postMessage([path, file]);
  flush();
}

/** Reads the replays into memory. The game must not start before this has ended. */
export async function loadStorage() {
  otherTabs.onmessage = ({ data: [path, file] }) => {
    setInMemory(path, file);
    pending.delete(path);
  };
  try {
    database = await openDatabase();
    for (const file of await resultOf(database.transaction(STORE).objectStore(STORE).getAll())) {
      replays.set(file.path, file);
    }
  } catch (error) {
    console.warn("replays have only local storage", error);
  }
  for (const path of localPaths().filter(isReplay)) {
    const time = localTime(path) ?? 0;
    const bytes = readLocal(path);
    const stored = replays.get(path);
    // A damaged value is left where it is.
    if (bytes) {
      const newest = stored && stored.time > time ? stored : { path, time, bytes };
      replays.set(path, newest);
      pending.set(path, newest);
    }
  }
  await flush();
}

export const coinopStorage = {
  isAllowed: () => local() !== undefined,
  paths: () => Array.from(new Set([...localPaths(), ...replays.keys()])),
  writtenAt: (/** @type {string} */ path) => replays.get(path)?.time ?? localTime(path),
  read: (/** @type {string} */ path) => replays.get(path)?.bytes ?? readLocal(path),
  hasUnsavedReplays: () => hasFailed && Array.from(pending.values()).some((file) => file && localTime(file.path) !== file.time),

  /**
   * @param {string} path
   * @param {Uint8Array} bytes They are copied, since they are a view of the game's whole memory.
   */
  write(path, bytes) {
    // The time is also the file's version, so it rises even if the clock does not.
    const time = Math.max(Date.now(), (coinopStorage.writtenAt(path) ?? 0) + 1);
    const file = { path, time, bytes: bytes.slice() };
    const isWritten = writeLocal(file);
    if (isReplay(path)) {
      changeReplay(path, file);
    }
    return isWritten || isReplay(path);
  },

  /** @param {string} path */
  remove(path) {
    local()?.removeItem(path);
    if (isReplay(path)) {
      changeReplay(path, undefined);
    }
  },
};
