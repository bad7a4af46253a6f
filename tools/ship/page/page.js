// Loads the game, and gives it the browser services in `coinopPage`: files, the clipboard and errors.

import startGame from "./game.js";
import { fullscreen } from "./fullscreen.js";
import { handOver, handOverInvitation, handedOverFiles, isLuaGame } from "./hand_over.js";
import { inputMethod } from "./input_method.js";
import { cacheRelease } from "./offline.js";
import { OnlineWorker } from "./online.js";
import startUnpacker, { unpack } from "./squeeze.js";
import { coinopStorage, loadStorage } from "./storage.js";

/** No level or replay is larger, and a video dropped by mistake must not fill the memory. */
const MAX_BYTES = 64 << 20;
const MAX_FILES = 10_000;
const MIDDLE_BUTTON = 1;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function byTag(tag) {
  return document.getElementsByTagName(tag)[0];
}

const canvas = byTag("canvas");
const picker = byTag("input");
/** @type {[string, Uint8Array][] | undefined} */
let pendingFiles;
/** @type {string | undefined} */
let pasted;
/** @type {Uint8Array} The game that the Lua player starts with. */
let packedGame = new Uint8Array();
let runHiddenFrame = () => {};
let hasNewAddress = false;
let failure = "";
let hasHadGesture = false;
/** The keys that the browser acts on, unless the game has said that it needs them. */
const isLeftToBrowser = new Map([["F5", true], ["F12", true]]);
let isContextLost = false;
let hasUnreportedLoss = false;

/** @param {string} message */
function fail(message) {
  console.error(message);
  // Later errors usually follow from the first, so the first stays on screen.
  failure ||= message;
  showNotice("");
}

/** @param {string} notice Covers the game, unless it is empty. A failure outranks it. */
function showNotice(notice) {
  byTag("p").textContent = failure || notice;
  byTag("progress").hidden = true;
  byTag("main").hidden = !(failure || notice);
}

/** The Lua player's page, unless there is none, or going there would end an online game. */
function playerPage() {
  return OnlineWorker.openCount > 0 ? undefined : canvas.dataset.player;
}

/** @param {string} text */
function receivePaste(text) {
  pasted = text || undefined;
  handOverInvitation(text, playerPage());
}

/** @typedef {[string, File]} FileAtPath */

/** @param {string} name */
function isHiddenName(name) {
  return name.startsWith(".");
}

/**
 * Lists the visible files in and below a dropped file or folder.
 * @param {FileSystemEntry} entry
 * @returns {AsyncGenerator<FileAtPath>}
 */
async function* walk(entry) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    yield [entry.fullPath.slice(1), await new Promise((done, fail) => file.file(done, fail))];
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  // A reader gives a batch of entries at a time, and then an empty one.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (batch.length === 0) {
      return;
    }
    for (const child of batch.filter(({ name }) => !isHiddenName(name))) {
      yield* walk(child);
    }
  }
}

/**
 * A browser empties a drop's items once its event returns, so they are all taken at once.
 * @param {DataTransfer | null} transfer
 * @returns {(AsyncIterable<FileAtPath> | FileAtPath[])[]}
 */
function droppedFiles(transfer) {
  return Array.from(transfer?.items ?? [], (item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    return entry ? walk(entry) : file ? [[file.name, file]] : [];
  });
}

/** @returns {FileAtPath[]} */
function pickedFiles() {
  const files = Array.from(picker.files ?? []);
  const isVisible = (/** @type {File} */ file) => !file.webkitRelativePath.split("/").slice(1).some(isHiddenName);
  return files.filter(isVisible).map((file) => [file.webkitRelativePath || file.name, file]);
}

/** @param {(AsyncIterable<FileAtPath> | FileAtPath[])[]} lists */
async function readFiles(lists) {
  try {
    const files = [];
    let totalBytes = 0;
    for (const list of lists) {
      for await (const [path, file] of list) {
        files.push({ path, file });
        totalBytes += file.size;
        if (totalBytes > MAX_BYTES || files.length > MAX_FILES) {
          alert(`That is too large to open: the limit is ${MAX_BYTES >> 20} MiB in ${MAX_FILES} files.`);
          return;
        }
      }
    }
    /** @type {[string, Uint8Array][]} */
    const contents = [];
    for (const { path, file } of files) {
      contents.push([path, new Uint8Array(await file.arrayBuffer())]);
    }
    const player = playerPage();
    if (player && isLuaGame(contents)) {
      await handOver(contents, player);
    } else {
      // Dragged text has no items that are files.
      pendingFiles = contents.length > 0 ? contents : undefined;
    }
  } catch (error) {
    alert(`That cannot be read: ${error instanceof Error ? error.message : error}`);
  } finally {
    canvas.focus();
  }
}

const coinopPage = {
  canvas: () => canvas,
  query: () => Array.from(new URLSearchParams(location.search)),
  address: () => location.origin + location.pathname + location.hash,
  packedGame: () => packedGame,
  hasHadGesture: () => hasHadGesture,
  isHidden: () => document.hidden,
  isContextLost: () => isContextLost,
  isTouchScreen: () => matchMedia("(pointer: coarse)").matches,
  fail,
  ...fullscreen,
  ...inputMethod,

  takeContextLoss() {
    const wasLost = hasUnreportedLoss;
    hasUnreportedLoss = false;
    return wasLost;
  },

  /**
   * @param {boolean} takesF5
   * @param {boolean} takesF12
   */
  takeKeys(takesF5, takesF12) {
    isLeftToBrowser.set("F5", !takesF5).set("F12", !takesF12);
  },

  /**
   * @param {() => string} describe
   * @param {() => string} listTargets
   * @param {(replay: Uint8Array) => string} verify
   * @param {() => void} runFrame
   * @param {() => void} suspend
   */
  ready(describe, listTargets, verify, runFrame, suspend) {
    // Firefox stops a closing tab's script in mid-frame, so `pagehide` can be too late to save in.
    addEventListener("beforeunload", suspend);
    runHiddenFrame = runFrame;
    const coinop = {
      status: () => JSON.parse(describe()),
      targets: () => JSON.parse(listTargets()),
      verify: (/** @type {Uint8Array} */ replay) => JSON.parse(verify(replay)),
    };
    Object.assign(globalThis, { coinop });
    byTag("main").hidden = true;
    canvas.focus();
    cacheRelease(canvas.dataset.files ?? "").catch((error) => console.warn("the game will need a connection", error));
  },

  /**
   * @param {Uint8Array} route
   * @param {Uint8Array} failure
   */
  openOnlineWorker(route, failure) {
    return new OnlineWorker(route, failure, () => runHiddenFrame());
  },

  /** @param {string} text */
  copy(text) {
    navigator.clipboard?.writeText(text).catch((error) => console.warn(error));
  },

  paste() {
    navigator.clipboard?.readText().then(receivePaste, (error) => console.warn(error));
  },

  /** @param {boolean} isFolder */
  pickFiles(isFolder) {
    picker.webkitdirectory = isFolder;
    picker.value = "";
    picker.click();
  },

  /**
   * @param {string} name
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },

  takeFiles() {
    const files = pendingFiles;
    pendingFiles = undefined;
    return files;
  },

  takeNewAddress() {
    const address = hasNewAddress ? coinopPage.address() : undefined;
    hasNewAddress = false;
    return address;
  },

  takePasted() {
    const text = pasted;
    pasted = undefined;
    return text;
  },
};

function listen() {
  for (const gesture of ["keydown", "pointerup", "touchend"]) {
    addEventListener(gesture, () => (hasHadGesture = navigator.userActivation?.hasBeenActive ?? true));
  }
  for (const unwanted of ["contextmenu", "wheel", "dragover"]) {
    addEventListener(unwanted, (event) => event.preventDefault(), { passive: false });
  }
  canvas.addEventListener("keydown", (event) => {
    const isBrowserKey = isLeftToBrowser.get(event.code);
    const isEditorShortcut = ["a", "s", "y", "z"].includes(event.key.toLowerCase());
    if (isEditorShortcut || (!event.ctrlKey && !event.metaKey && !isBrowserKey)) {
      event.preventDefault();
    }
  });
  // The middle button rewinds. A browser would also scroll with it, or on Linux paste.
  for (const kind of /** @type {const} */ (["mousedown", "mouseup", "auxclick"])) {
    canvas.addEventListener(kind, (event) => {
      if (event.button === MIDDLE_BUTTON) {
        event.preventDefault();
      }
    });
  }
  canvas.addEventListener("webglcontextlost", (event) => {
    // A browser restores the context only if this event is cancelled.
    event.preventDefault();
    isContextLost = true;
    hasUnreportedLoss = true;
    showNotice("The browser has stopped the graphics, so the game is paused. If they do not come back, reload the page.");
  });
  canvas.addEventListener("webglcontextrestored", () => {
    isContextLost = false;
    showNotice("");
    canvas.focus();
  });
  canvas.addEventListener("pointerdown", () => canvas.focus());
  addEventListener("paste", (event) => receivePaste(event.clipboardData?.getData("text") ?? ""));
  // A link to this same page does not load it again.
  addEventListener("hashchange", () => {
    hasNewAddress = /^#coinop/i.test(location.hash);
    handOverInvitation(location.hash, playerPage());
  });
  addEventListener("drop", (event) => {
    event.preventDefault();
    readFiles(droppedFiles(event.dataTransfer));
  });
  picker.addEventListener("change", () => readFiles([pickedFiles()]));
}

/**
 * Moves the loading bar as the file is read.
 * @param {string | URL} name
 * @returns {Promise<Uint8Array>}
 */
async function fetchFile(name) {
  const response = await fetch(name);
  if (!response.ok) {
    throw new Error(`the server answered ${response.status}`);
  }
  const counter = new TransformStream({
    transform(chunk, next) {
      byTag("progress").value += chunk.length;
      next.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(response.body?.pipeThrough(counter)).arrayBuffer());
}

Object.assign(globalThis, { coinopPage, coinopStorage });
listen();
handOverInvitation(location.hash, playerPage());
try {
  const program = new URL("game.wasm.lzma", import.meta.url);
  const [packed] = await Promise.all([fetchFile(program), startUnpacker(), loadStorage()]);
  if (canvas.dataset.game) {
    packedGame = await fetchFile(canvas.dataset.game);
    pendingFiles = await handedOverFiles();
  }
  const game = unpack(packed);
  if (!game) {
    throw new Error("it arrived damaged");
  }
  await startGame({ module_or_path: game });
} catch (error) {
  fail(`The game could not be loaded: ${error instanceof Error ? error.message : error}`);
}
