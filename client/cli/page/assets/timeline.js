// Lanes over one axis of time, with their titles on the left and their values on the right.
/** @import {History, Sample} from "./history.js" */
/** @import {Frame, Lane} from "./lanes.js" */
/** @import {Moment} from "./moments.js" */
/** @import {Viewport} from "./viewport.js" */
/** @import {Pen} from "./paint.js" */
import { between, indexAt } from "./history.js";
import { lanesOf } from "./lanes.js";
import { momentsOf, snap } from "./moments.js";
import { ALERT, FAINT, INK, LINE, begin, label, line, within } from "./paint.js";
import { seconds } from "./words.js";

const TITLE_WIDTH = 112;
const VALUE_WIDTH = 160;
const AXIS_HEIGHT = 24;
const TEXT_HEIGHT = 15;
/** Pixels that a label of the axis needs. */
const TICK_WIDTH = 64;
const TICK_SECONDS = [0.05, 0.1, 0.25, 0.5, 1, 2, 5];

/**
 * @typedef {{lane: Lane, top: number}} Row
 *
 * @typedef {object} Drawn
 * @property {Row[]} rows
 * @property {number} time The moment whose values are shown.
 * @property {Moment[]} moments The events at exactly that time.
 * @property {number} scale Pixels a second.
 */

/** @param {Pen} pen @param {Frame} frame @param {number} height */
function drawAxis(pen, frame, height) {
  const step = TICK_SECONDS.find((step) => frame.x(frame.start + step) >= TICK_WIDTH) ?? 10;
  pen.fillStyle = "#171a20";
  pen.fillRect(frame.x(frame.end), AXIS_HEIGHT, frame.x(frame.horizon), height);
  for (let i = Math.ceil(frame.start / step); i * step < frame.horizon; i++) {
    const x = frame.x(i * step);
    line(
      pen,
      [
        [x, AXIS_HEIGHT - 6],
        [x, height],
      ],
      LINE,
    );
    label(pen, `${Number((i * step).toFixed(2))} s`, [x + 3, 11], FAINT);
  }
}

/** Blots out the stretches of which nothing is known.
 * @param {Pen} pen @param {Frame} frame @param {number} height */
function drawLosses(pen, frame, height) {
  frame.samples.forEach((sample, i) => {
    if (!sample.afterLoss || i === 0) return;
    const left = frame.x(frame.samples[i - 1].time);
    const room = Math.max(2, frame.x(sample.time) - left);
    pen.fillStyle = "#3a3018";
    pen.fillRect(left, AXIS_HEIGHT, room, height);
    label(pen, "updates lost", [left + room / 2, AXIS_HEIGHT + 12], ALERT, {
      align: "center",
      room,
    });
  });
}

/** @param {Pen} pen @param {{text: string, colour: string}[]} lines
 * @param {number[]} place Their left edge and their middle. @param {number} room */
function writeLines(pen, lines, [x, middle], room) {
  lines.forEach(({ text, colour }, i) => {
    label(pen, text, [x, middle + (i - (lines.length - 1) / 2) * TEXT_HEIGHT], colour, { room });
  });
}

/** @param {Pen} pen @param {Lane} lane @param {number} width @param {Sample | undefined} sample */
function drawLane(pen, lane, width, sample) {
  const right = width - VALUE_WIDTH;
  line(
    pen,
    [
      [0, 0],
      [width, 0],
    ],
    LINE,
  );
  writeLines(
    pen,
    [{ text: lane.title, colour: INK }, ...(lane.keys ?? [])],
    [10, lane.height / 2],
    TITLE_WIDTH - 16,
  );
  within(pen, [TITLE_WIDTH, 0, right - TITLE_WIDTH, lane.height], () => lane.draw(pen));
  const values = (sample ? lane.read(sample) : []).map((text, i) => ({
    text,
    colour: i === 0 ? INK : FAINT,
  }));
  writeLines(pen, values, [right + 10, lane.height / 2], VALUE_WIDTH - 16);
}

/** @param {Lane[]} lanes */
function stack(lanes) {
  let height = AXIS_HEIGHT;
  const rows = lanes.map((lane) => {
    height += lane.height;
    return { lane, top: height - lane.height };
  });
  return { rows, height };
}

/**
 * The pointer takes an event of its lane that is near, or else the frame that it is in.
 * @param {Frame} frame @param {Row[]} rows @param {number[]} pointer @param {number} scale
 */
function timeUnder(frame, rows, [x, y], scale) {
  const time = Math.min(frame.start + Math.max(0, x - TITLE_WIDTH) / scale, frame.end);
  const title = rows.findLast((row) => row.top <= y)?.lane.title;
  const near = snap(
    momentsOf(frame.history).filter(({ lane }) => lane === title),
    time,
    scale,
  );
  return near?.time ?? frame.samples.at(Math.max(0, indexAt(frame.samples, time)))?.time ?? time;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {History} history
 * @param {Viewport} viewport
 * @returns {Drawn}
 */
export function drawTimeline(canvas, history, viewport) {
  const width = Math.max(1, canvas.clientWidth - TITLE_WIDTH - VALUE_WIDTH);
  const { start, horizon } = viewport.stretchOf(history);
  const end = Math.min(history.now, horizon);
  const samples = between(history.samples, start, end);
  const scale = width / (horizon - start);
  /** @param {number} time */
  const x = (time) => (time - start) * scale;
  /** @type {Frame} */
  const frame = { history, samples, start, end, pointed: end, horizon, x };
  const { rows, height } = stack(lanesOf(frame));
  const { pointer, cursor } = viewport;
  const chosen = pointer ? timeUnder(frame, rows, pointer, scale) : cursor;
  const time = chosen ?? end;
  frame.pointed = time;
  canvas.style.height = `${height}px`;

  const sample = history.samples.at(Math.max(0, indexAt(history.samples, time)));
  const pen = begin(canvas);
  const plot = [TITLE_WIDTH, 0, width, height];
  within(pen, plot, () => drawAxis(pen, frame, height));
  for (const { lane, top } of rows) {
    within(pen, [0, top, canvas.clientWidth, lane.height], () =>
      drawLane(pen, lane, canvas.clientWidth, sample),
    );
  }
  within(pen, plot, () => {
    drawLosses(pen, frame, height);
    line(
      pen,
      [AXIS_HEIGHT, height].map((y) => [x(time), y]),
      INK,
    );
  });
  if (sample) label(pen, `at ${seconds(time)}`, [TITLE_WIDTH + width + 10, 11], INK);
  const moments =
    chosen === undefined ? [] : momentsOf(history).filter((moment) => moment.time === time);
  return { rows, time, moments, scale };
}
