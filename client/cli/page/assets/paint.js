// Colours, and the strokes that every canvas shares.
/** @import {Frame} from "./lanes.js" */
/** @import {Session} from "./messages.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

export const INK = "#e6e9ee";
export const FAINT = "#9aa4b2";
export const LINE = "#323944";
export const HIT = "#ff4d79";
export const FORETOLD = "#f0e442";
export const ALERT = "#ffc857";
export const DOWN = "#4f9da6";
export const PLANTED = "#b8f26b";

/** They stay apart for colour-blind eyes. @type {Record<string, string | undefined>} */
export const STAGE_COLOURS = {
  STAGE_ONSET: "#56B4E9",
  STAGE_ACCELERATE: "#009E73",
  STAGE_PEAK: "#D55E00",
  STAGE_BRAKE: "#E69F00",
  STAGE_REVERSE: "#CC79A7",
  STAGE_SETTLE: "#999999",
};

/**
 * Clears a canvas, and returns a pen that measures in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function begin(canvas) {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "12px system-ui, sans-serif";
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  return pen;
}

/**
 * @param {Pen} pen
 * @param {(number[] | undefined)[]} points An undefined one lifts the pen.
 * @param {string} colour
 * @param {{width?: number, dash?: number[]}} style
 */
export function line(pen, points, colour, { width = 1, dash = [] } = {}) {
  pen.beginPath();
  points.forEach((point, i) => {
    if (point && points[i - 1]) pen.lineTo(point[0], point[1]);
    else if (point) pen.moveTo(point[0], point[1]);
  });
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.setLineDash(dash);
  pen.stroke();
}

/**
 * The points of a line, which is broken where updates were lost or there is no value.
 * @param {Frame} frame
 * @param {(session: Session) => number | undefined} pick
 * @param {(value: number) => number} y
 */
export function curve(frame, pick, y) {
  return frame.samples.flatMap(({ time, session, afterLoss }) => {
    const value = pick(session);
    const point = value === undefined ? undefined : [frame.x(time), y(value)];
    return afterLoss ? [undefined, point] : [point];
  });
}

/** The top of a scale: round, so that it seldom changes. @param {number[]} values */
export function ceiling(values) {
  return Math.ceil(values.reduce((a, b) => Math.max(a, b), 1));
}

/** @param {Pen} pen @param {number[]} centre @param {number} radius @param {string} colour */
export function dot(pen, [x, y], radius, colour) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
}

/**
 * @param {Pen} pen
 * @param {string} text
 * @param {number[]} place
 * @param {string} colour
 * @param {{align?: CanvasTextAlign, room?: number}} style Text is cut to fit its room.
 */
export function label(pen, text, [x, y], colour, { align = "left", room = 1000 } = {}) {
  const excess = pen.measureText(text).width / room;
  const kept = Math.floor(text.length / excess) - 2;
  if (excess > 1 && kept < 1) return;
  pen.fillStyle = colour;
  pen.textAlign = align;
  pen.fillText(excess > 1 ? `${text.slice(0, kept)}…` : text, x, y, room);
}

/**
 * Keeps what `draw` draws within a rectangle, at whose corner it finds the origin.
 * @param {Pen} pen
 * @param {number[]} rectangle
 * @param {() => void} draw
 */
export function within(pen, [x, y, width, height], draw) {
  pen.save();
  pen.translate(x, y);
  pen.beginPath();
  pen.rect(0, 0, width, height);
  pen.clip();
  draw();
  pen.restore();
}
