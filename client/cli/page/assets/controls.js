// What the keys, the pointer and the header's controls do to the view of a session.
/** @import {SessionView} from "./session.js" */
import { byId, element, fill } from "./dom.js";
import { SPANS } from "./viewport.js";

/** Of the seconds in view. */
const PAN_SHARE = 1 / 4;
/** Pixels. A shorter drag is a click. */
const LEAST_DRAG = 4;

/** @param {SessionView} view @param {number} steps Above 0 to see more. */
function zoom({ viewport, history }, steps) {
  viewport.zoom(history, SPANS[SPANS.indexOf(viewport.seconds) + steps] ?? viewport.seconds);
}

/** Beyond the first lane and the last, none is chosen.
 * @param {SessionView} view @param {number} steps */
function changeLane(view, steps) {
  const titles = [undefined, ...new Set(view.drawn?.rows.map((row) => row.lane.title))];
  view.chooseLane(titles.at((titles.indexOf(view.viewport.lane) + steps) % titles.length));
}

/** @type {Record<string, ((view: SessionView) => void) | undefined>} */
const KEYS = {
  " ": (view) => view.togglePause(),
  arrowleft: (view) => view.viewport.stepToFrame(view.pause(), -1),
  arrowright: (view) => view.viewport.stepToFrame(view.pause(), 1),
  p: (view) => view.viewport.stepToEvent(view.pause(), -1),
  n: (view) => view.viewport.stepToEvent(view.pause(), 1),
  home: (view) => view.viewport.moveCursor(view.pause(), view.history.first),
  end: (view) => view.viewport.moveCursor(view.pause(), view.history.now),
  arrowup: (view) => changeLane(view, -1),
  arrowdown: (view) => changeLane(view, 1),
  "+": (view) => zoom(view, -1),
  "=": (view) => zoom(view, -1),
  "-": (view) => zoom(view, 1),
};

/** @type {typeof KEYS} */
const SHIFTED_KEYS = {
  arrowleft: (view) => view.viewport.pan(view.pause(), -PAN_SHARE * view.viewport.seconds),
  arrowright: (view) => view.viewport.pan(view.pause(), PAN_SHARE * view.viewport.seconds),
};

/** Whether the browser, or what has the focus, has its own use for that key.
 * @param {KeyboardEvent} event */
function isTaken({ key, target, ctrlKey, altKey, metaKey, defaultPrevented }) {
  const focused = /** @type {Element} */ (target);
  if (ctrlKey || altKey || metaKey || defaultPrevented || focused.matches("input")) return true;
  if (key === " ") return focused.matches("button, select");
  // Elsewhere these scroll, or choose from a list.
  if (key === "ArrowUp" || key === "ArrowDown") return !focused.matches("#timeline");
  return (key === "Home" || key === "End") && focused.matches("select, #facts");
}

/** @param {SessionView} view @param {KeyboardEvent} event */
function pressKey(view, event) {
  if (isTaken(event)) return;
  if (event.key === "/") {
    event.preventDefault();
    byId("filter").focus();
  }
  const key = event.key.toLowerCase();
  const act = (event.shiftKey && SHIFTED_KEYS[key]) || KEYS[key];
  if (!act || byId("session").hidden) return;
  event.preventDefault();
  // The keys go on from where the pointer is.
  if (view.isPaused && view.viewport.pointer && key !== " ")
    view.viewport.cursor = view.drawn?.time;
  if (key !== " ") view.viewport.pointer = undefined;
  act(view);
  // So that the keys for lanes work next.
  if (view.viewport.cursor !== undefined && key !== " ")
    byId("timeline").focus({ preventScroll: true });
  view.drawSoon();
}

/** Pointing reads a moment, a click keeps it, and a drag pans. @param {SessionView} view */
function followPointer(view) {
  const canvas = byId("timeline");
  /** @type {{x: number, moved: boolean} | undefined} */
  let drag;
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    drag = { x: event.offsetX, moved: false };
    view.viewport.pointer = [event.offsetX, event.offsetY];
    view.drawSoon();
  });
  canvas.addEventListener("pointermove", ({ offsetX: x, offsetY: y }) => {
    if (drag && view.drawn && (drag.moved || Math.abs(x - drag.x) >= LEAST_DRAG)) {
      view.viewport.pan(view.pause(), (drag.x - x) / view.drawn.scale);
      drag = { x, moved: true };
    }
    view.viewport.pointer = [x, y];
    view.drawSoon();
  });
  canvas.addEventListener("pointerup", () => {
    if (drag?.moved === false && view.drawn)
      view.viewport.moveCursor(view.pause(), view.drawn.time);
    view.drawSoon();
  });
  canvas.addEventListener("lostpointercapture", () => {
    drag = undefined;
  });
  canvas.addEventListener("pointerleave", () => {
    view.viewport.pointer = undefined;
    view.drawSoon();
  });
}

/** @param {SessionView} view */
export function connectControls(view) {
  const span = /** @type {HTMLSelectElement} */ (byId("span"));
  fill(
    span,
    SPANS.map((seconds) => element("option", { value: `${seconds}` }, `${seconds} s`)),
  );
  span.addEventListener("change", () => {
    view.viewport.zoom(view.history, Number(span.value));
    view.drawSoon();
  });
  byId("pause").addEventListener("click", () => view.togglePause());
  addEventListener("keydown", (event) => pressKey(view, event));
  new ResizeObserver(() => view.drawSoon()).observe(byId("pose"));
  followPointer(view);
}
