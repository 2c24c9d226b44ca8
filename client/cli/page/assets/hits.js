// The strip at the top of a region's lane, which shows when it can do harm.
/** @import {HitSpan} from "./hitspans.js" */
/** @import {Frame, Lane} from "./lanes.js" */
/** @import {Pen} from "./paint.js" */
import { PEAK } from "./history.js";
import { HIT, INK, label, line } from "./paint.js";
import { underStrip } from "./strip.js";
import { fixed } from "./words.js";

const BAR_TOP = 3;
const BAR_HEIGHT = 13;
const NARROWEST_BAR = 3;
/** A window is read out while the cursor is within this many pixels. */
const REACH = 4;

/** @param {HitSpan} span */
function nameOf({ hit, cutShort }) {
  return `hit ${hit}${cutShort ? ", cut short" : ""}`;
}

/** @param {Pen} pen @param {Frame} frame @param {HitSpan[]} spans @param {number} height */
function drawHits(pen, frame, spans, height) {
  spans.forEach((span, i) => {
    const left = frame.x(span.time);
    const right = Math.max(left + NARROWEST_BAR, frame.x(span.close ?? frame.end));
    pen.fillStyle = HIT;
    pen.fillRect(left, BAR_TOP, right - left, BAR_HEIGHT);
    for (const x of [left, right]) {
      const edge = [BAR_TOP, height].map((y) => [x, y]);
      line(pen, edge, HIT);
    }
    const room = Math.max(1, frame.x(spans[i + 1]?.time ?? frame.horizon) - right - 8);
    label(pen, nameOf(span), [right + 4, BAR_TOP + BAR_HEIGHT / 2 + 1], INK, { room });
  });
}

/** @param {HitSpan} span */
function describe(span) {
  const { time, close, strength, missedOpening, missedClose } = span;
  return [
    nameOf(span),
    `${missedOpening ? "open by" : "opened"} ${fixed(time, 3)} s`,
    close === undefined
      ? "still open"
      : `${missedClose ? "last seen" : "closed"} ${fixed(close, 3)} s`,
    `top ${fixed(strength)} heights/s`,
  ];
}

/** The window that is nearest to a moment, which may lie between two samples.
 * @param {Frame} frame @param {HitSpan[]} spans @param {number} time */
function pointedAt(frame, spans, time) {
  const x = frame.x(time);
  /** @param {HitSpan} span */
  const distance = (span) => Math.max(frame.x(span.time) - x, x - frame.x(span.close ?? time), 0);
  return spans
    .filter((span) => distance(span) <= REACH)
    .sort((a, b) => distance(a) - distance(b))
    .at(0);
}

/**
 * A region's lane, which gains the strip with its first hit.
 * @param {Frame} frame @param {string} region @param {Lane} lane @returns {Lane}
 */
export function withHits(frame, region, lane) {
  const spans = frame.history.hits.filter((span) => span.region === region);
  if (spans.length === 0) return lane;
  return {
    ...underStrip(frame, lane, (pen, height) => drawHits(pen, frame, spans, height)),
    read(sample) {
      const span = pointedAt(frame, spans, frame.pointed);
      if (!span) return lane.read(sample);
      const isPeak = frame.history.responseAt(region, frame.pointed)?.stage === PEAK;
      return isPeak ? [...lane.read(sample), nameOf(span)] : describe(span);
    },
  };
}
