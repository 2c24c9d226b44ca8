// The strip above a region's stages, which shows what was foretold of them.
/** @import {Foretold} from "./foretold.js" */
/** @import {Frame, Lane} from "./lanes.js" */
/** @import {Pen} from "./paint.js" */
import { FAINT, FORETOLD, dot, label, line, within } from "./paint.js";
import { fixed, milliseconds } from "./words.js";

const STRIP_HEIGHT = 18;
const MIDDLE = 10;
const HALF_WINDOW = 6;
const WINDOW_COLOUR = "#55501c";
const WITHDRAWN_COLOUR = "#ff7b72";
/** A strike is still read out for this long after its window. */
const LINGER_SECONDS = 0.4;

/** @param {Foretold} mark */
function verdict({ undone, error }) {
  if (undone || error === undefined) return undone;
  const off = Math.round(1000 * error);
  return `${off > 0 ? "+" : ""}${off} ms`;
}

/** @param {Pen} pen @param {Frame} frame @param {Foretold} mark */
function drawWindow(pen, frame, { time, forecast, undone }) {
  const left = frame.x(forecast.stroke_start);
  const right = frame.x(forecast.stroke_end);
  const colour = undone ? { replaced: FAINT, withdrawn: WITHDRAWN_COLOUR }[undone] : FORETOLD;
  const [top, bottom] = [MIDDLE - HALF_WINDOW, MIDDLE + HALF_WINDOW];
  const corners = [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
    [left, top],
  ];
  const lead = [frame.x(time), left].map((x) => [x, MIDDLE]);
  pen.fillStyle = WINDOW_COLOUR;
  if (!undone) pen.fillRect(left, top, right - left, bottom - top);
  line(pen, corners, colour, { dash: undone ? [2, 2] : [] });
  if (undone === "withdrawn") line(pen, [corners[3], corners[1]], colour, { width: 2 });
  if (!undone && time < forecast.stroke_start) line(pen, lead, colour, { dash: [1, 3] });
}

/** @param {Pen} pen @param {Frame} frame @param {Foretold} mark @param {number} height */
function drawPeak(pen, frame, { forecast: { peak_time: peak, spread } }, height) {
  const x = frame.x(peak);
  const whiskers = [peak - spread, peak + spread].map((time) => [frame.x(time), MIDDLE]);
  line(pen, whiskers, FORETOLD, { width: 2 });
  line(
    pen,
    [MIDDLE, height].map((y) => [x, y]),
    FORETOLD,
    { dash: [3, 2] },
  );
  dot(pen, [x, MIDDLE], 3, FORETOLD);
}

/** @param {Pen} pen @param {Frame} frame @param {Foretold[]} marks In order of peak.
 * @param {number} height */
function drawForecasts(pen, frame, marks, height) {
  for (const mark of marks) if (mark.undone) drawWindow(pen, frame, mark);
  marks.forEach((mark, i) => {
    if (!mark.undone) {
      drawWindow(pen, frame, mark);
      drawPeak(pen, frame, mark, height);
    }
    const x = frame.x(mark.forecast.stroke_end) + 4;
    const next = frame.x(marks[i + 1]?.forecast.stroke_start ?? Number.POSITIVE_INFINITY);
    const text = verdict(mark);
    if (text && x + pen.measureText(text).width < next) {
      label(pen, text, [x, MIDDLE], mark.undone ? FAINT : FORETOLD);
    }
  });
}

/** The strike that is nearest to a moment at which it was known, in words.
 * @param {Foretold[]} marks @param {number} time */
function readForecasts(marks, time) {
  /** @param {Foretold} mark */
  const distance = (mark) => Math.abs(mark.forecast.peak_time - time);
  const [mark] = marks
    .filter((mark) => mark.time <= time && time <= mark.forecast.stroke_end + LINGER_SECONDS)
    .sort((a, b) => distance(a) - distance(b));
  if (!mark) return [];
  const { peak_time: peak, spread } = mark.forecast;
  if (mark.undone) return [`forecast ${mark.undone}`];
  if (time < peak) return [`peak in ${fixed(peak - time)} s`, `spread ${milliseconds(spread)}`];
  const outcome = mark.error === undefined ? "no peak reported" : `came ${verdict(mark)}`;
  return [outcome, `spread ${milliseconds(spread)}`];
}

/**
 * A region's lane, which gains the strip with its first forecast.
 * @param {Frame} frame @param {string} region @param {Lane} lane @returns {Lane}
 */
export function withForecasts(frame, region, lane) {
  const marks = frame.history.forecasts
    .filter((mark) => mark.forecast.region === region)
    .sort((a, b) => a.forecast.peak_time - b.forecast.peak_time);
  if (marks.length === 0) return lane;
  const height = lane.height + STRIP_HEIGHT;
  return {
    ...lane,
    height,
    draw(pen) {
      within(pen, [0, STRIP_HEIGHT, frame.x(frame.horizon), lane.height], () => lane.draw(pen));
      drawForecasts(pen, frame, marks, height);
    },
    read: (sample) => [...lane.read(sample), ...readForecasts(marks, sample.time)],
  };
}
