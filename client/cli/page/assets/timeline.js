// Lanes over one axis of time, with their titles on the left and their values on the right.
/** @import {History, Sample} from "./history.js" */
/** @import {Frame, Lane} from "./lanes.js" */
/** @import {Pen} from "./paint.js" */
import { between, indexAt } from "./history.js";
import { lanesOf } from "./lanes.js";
import { ALERT, FAINT, INK, LINE, begin, label, line, within } from "./paint.js";
import { fixed } from "./words.js";

const TITLE_WIDTH = 112;
const VALUE_WIDTH = 140;
const AXIS_HEIGHT = 24;
const TEXT_HEIGHT = 15;
/** The room for what is foretold, beside the seconds of the past. */
const AHEAD_SHARE = 1 / 6;
const LEAST_AHEAD_SECONDS = 0.75;

/** @param {Pen} pen @param {Frame} frame @param {number} height */
function drawAxis(pen, frame, height) {
  const step = [0.25, 1, 2].find((seconds) => (frame.end - frame.start) / seconds <= 10) ?? 5;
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
    label(pen, `${i * step} s`, [x + 3, 11], FAINT);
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
  label(pen, lane.title, [10, lane.height / 2], INK, { room: TITLE_WIDTH - 16 });
  if (lane.key) label(pen, lane.key.text, [10, lane.height / 2 + TEXT_HEIGHT], lane.key.colour);
  within(pen, [TITLE_WIDTH, 0, right - TITLE_WIDTH, lane.height], () => lane.draw(pen));
  const texts = sample ? lane.read(sample) : [];
  texts.forEach((text, i) => {
    const y = lane.height / 2 + (i - (texts.length - 1) / 2) * TEXT_HEIGHT;
    label(pen, text, [right + 10, y], i === 0 ? INK : FAINT, { room: VALUE_WIDTH - 16 });
  });
}

/**
 * Returns the time whose values it shows: under the pointer, or else the latest.
 * @param {HTMLCanvasElement} canvas
 * @param {History} history
 * @param {number} seconds
 * @param {number | undefined} pointer From the canvas's left edge.
 */
export function drawTimeline(canvas, history, seconds, pointer) {
  const width = Math.max(1, canvas.clientWidth - TITLE_WIDTH - VALUE_WIDTH);
  const end = history.now;
  const start = end - seconds;
  const samples = between(history.samples, start, end);
  const horizon = end + Math.max(LEAST_AHEAD_SECONDS, AHEAD_SHARE * seconds);
  const scale = width / (horizon - start);
  const pointed = pointer === undefined ? end : start + Math.max(0, pointer - TITLE_WIDTH) / scale;
  /** @param {number} time */
  const x = (time) => (time - start) * scale;
  /** @type {Frame} */
  const frame = { history, samples, start, end, pointed: Math.min(pointed, end), horizon, x };
  const lanes = lanesOf(frame);
  const height = lanes.reduce((sum, lane) => sum + lane.height, AXIS_HEIGHT);
  canvas.style.height = `${height}px`;

  const sample = samples.at(Math.max(0, indexAt(samples, pointed)));
  const pen = begin(canvas);
  const plot = [TITLE_WIDTH, 0, width, height];
  within(pen, plot, () => drawAxis(pen, frame, height));
  let top = AXIS_HEIGHT;
  for (const lane of lanes) {
    within(pen, [0, top, canvas.clientWidth, lane.height], () =>
      drawLane(pen, lane, canvas.clientWidth, sample),
    );
    top += lane.height;
  }
  within(pen, plot, () => drawLosses(pen, frame, height));
  if (!sample) return end;
  const cursor = TITLE_WIDTH + Math.max(0, x(sample.time));
  line(
    pen,
    [
      [cursor, AXIS_HEIGHT],
      [cursor, height],
    ],
    INK,
  );
  label(pen, `at ${fixed(sample.time, 3)} s`, [TITLE_WIDTH + width + 10, 11], INK);
  return sample.time;
}
