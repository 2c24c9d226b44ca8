// The strip above a region's stages, which shows what was foretold of them.
/** @import {Foretold} from "./foretold.js" */
/** @import {Frame, Lane} from "./lanes.js" */
/** @import {Pen} from "./paint.js" */
import { errorOf, isUndone } from "./foretold.js";
import { FAINT, FORETOLD, dot, label, line } from "./paint.js";
import { underStrip } from "./strip.js";
import { milliseconds, seconds } from "./words.js";

const MIDDLE = 10;
const HALF_WINDOW = 6;
const WINDOW_COLOUR = "#55501c";
const WITHDRAWN_COLOUR = "#ff7b72";

/** @param {Foretold} mark */
function captionOf(mark) {
  return mark.outcome === "came" ? errorOf(mark) : mark.outcome === "awaited" ? "" : mark.outcome;
}

/** @param {Pen} pen @param {Frame} frame @param {Foretold} mark */
function drawWindow(pen, frame, mark) {
  const left = frame.x(mark.start);
  const right = frame.x(mark.end);
  const undone = isUndone(mark);
  const withdrawn = mark.outcome === "withdrawn";
  const colour = withdrawn ? WITHDRAWN_COLOUR : undone ? FAINT : FORETOLD;
  const [top, bottom] = [MIDDLE - HALF_WINDOW, MIDDLE + HALF_WINDOW];
  const corners = [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
    [left, top],
  ];
  const lead = [frame.x(mark.time), left].map((x) => [x, MIDDLE]);
  pen.fillStyle = WINDOW_COLOUR;
  if (!undone) pen.fillRect(left, top, right - left, bottom - top);
  line(pen, corners, colour, { dash: undone ? [2, 2] : [] });
  if (withdrawn) line(pen, [corners[3], corners[1]], colour, { width: 2 });
  if (!undone && mark.time < mark.start) line(pen, lead, colour, { dash: [1, 3] });
}

/** @param {Pen} pen @param {Frame} frame @param {Foretold} mark @param {number} height */
function drawPeak(pen, frame, { peak, spread }, height) {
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
  for (const mark of marks) if (isUndone(mark)) drawWindow(pen, frame, mark);
  marks.forEach((mark, i) => {
    if (!isUndone(mark)) {
      drawWindow(pen, frame, mark);
      drawPeak(pen, frame, mark, height);
    }
    const x = frame.x(mark.end) + 4;
    const next = frame.x(marks[i + 1]?.start ?? Number.POSITIVE_INFINITY);
    const text = captionOf(mark);
    if (text && x + pen.measureText(text).width < next) {
      label(pen, text, [x, MIDDLE], isUndone(mark) ? FAINT : FORETOLD);
    }
  });
}

/** The strike that is nearest to a moment at which it was known, in words.
 * @param {Foretold[]} marks @param {number} time */
function readForecasts(marks, time) {
  /** @param {Foretold} mark */
  const distance = (mark) => Math.abs(mark.peak - time);
  const [mark] = marks
    .filter((mark) => mark.time <= time && time <= mark.end)
    .sort((a, b) => distance(a) - distance(b));
  if (!mark) return [];
  const caption = captionOf(mark);
  return [
    `forecast for ${seconds(mark.peak)}`,
    caption
      ? `${mark.outcome === "came" ? "came " : ""}${caption}`
      : `spread ${milliseconds(mark.spread)}`,
  ];
}

/**
 * A region's lane, which gains the strip with its first forecast.
 * @param {Frame} frame @param {string} region @param {Lane} lane @returns {Lane}
 */
export function withForecasts(frame, region, lane) {
  const marks = frame.history.forecasts
    .filter((mark) => mark.region === region)
    .sort((a, b) => a.peak - b.peak);
  if (marks.length === 0) return lane;
  return {
    ...underStrip(frame, lane, (pen, height) => drawForecasts(pen, frame, marks, height)),
    read(sample) {
      // A peak says for itself whether it was foretold, whatever forecast is near.
      const isPeak = frame.history.peakAt(region, frame.pointed);
      return [...lane.read(sample), ...(isPeak ? [] : readForecasts(marks, frame.pointed))];
    },
  };
}
