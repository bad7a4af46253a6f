// Lets the browser's input method (IME) type in the game's text fields.
//
// A browser composes text only in an editable element. While a field is open, an invisible one
// therefore holds the focus, and passes ordinary keys and focus changes on to the canvas.

/** The key code of a key press that an input method has taken. */
const PROCESS_KEY_CODE = 229;

const canvas = document.getElementsByTagName("canvas")[0];
const editor = document.getElementsByTagName("textarea")[0];
/** @type {[string, boolean][]} Each text, and whether it is committed or still being composed. */
let pendingTexts = [];
let isUsingTouch = false;

/**
 * The position is in device pixels. The input method shows its candidates beside it.
 * @param {number} left
 * @param {number} top
 * @param {number} height
 */
function openTextField(left, top, height) {
  const toCss = (/** @type {number} */ pixels) => `${pixels / devicePixelRatio}px`;
  const translate = `${canvas.offsetLeft}px ${canvas.offsetTop}px`;
  Object.assign(editor.style, { left: toCss(left), top: toCss(top), height: toCss(height), translate });
  // A phone would open its own keyboard over the game's.
  if (document.activeElement === canvas && !isUsingTouch) {
    editor.focus({ preventScroll: true });
  }
}

function closeTextField() {
  if (document.activeElement === editor) {
    canvas.focus();
  }
}

function takeComposedText() {
  const texts = pendingTexts;
  pendingTexts = [];
  return texts;
}

/** @param {KeyboardEvent} event */
function forwardKey(event) {
  const isCancelled = !canvas.dispatchEvent(new KeyboardEvent(event.type, event));
  // Ctrl with Alt is AltGr, whose character the canvas has now typed.
  if (isCancelled || (event.ctrlKey && event.altKey)) {
    event.preventDefault();
  }
}

editor.addEventListener("keydown", (event) => {
  if (!event.isComposing && event.keyCode !== PROCESS_KEY_CODE && event.key !== "Dead") {
    forwardKey(event);
  }
});
editor.addEventListener("keyup", forwardKey);
editor.addEventListener("compositionupdate", ({ data }) => pendingTexts.push([data, false]));
editor.addEventListener("compositionend", ({ data }) => {
  pendingTexts.push(["", false], [data, true]);
  editor.value = "";
});
editor.addEventListener("input", (event) => {
  const { inputType, data, isComposing } = /** @type {InputEvent} */ (event);
  if (!isComposing) {
    // An emoji picker inserts text with no key press and no composition.
    if (inputType === "insertText" && data) {
      pendingTexts.push([data, true]);
    }
    editor.value = "";
  }
});

// The game pauses when the canvas loses the focus, so the two elements must count as one.
for (const kind of /** @type {const} */ (["focus", "blur"])) {
  editor.addEventListener(kind, ({ relatedTarget }) => {
    if (relatedTarget !== canvas) {
      canvas.dispatchEvent(new FocusEvent(kind));
    }
  });
}
addEventListener("blur", (event) => event.relatedTarget === editor && event.stopPropagation(), { capture: true });
addEventListener("pointerdown", ({ pointerType }) => (isUsingTouch = pointerType !== "mouse"));

export const inputMethod = { openTextField, closeTextField, takeComposedText };
