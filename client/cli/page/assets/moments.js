// A session's events, each at its own time: where the cursor stops, and what is said there.
/** @import {History} from "./history.js" */
import { describeForesight } from "./foretold.js";
import { PEAK } from "./history.js";
import { heights, spoken } from "./words.js";

/** @typedef {{time: number, lane: string, text: string, isPeak?: boolean}} Moment */

/** From how many pixels away the pointer takes an event. */
const PEAK_REACH = 8;
const REACH = 3;

/** @param {History} history @returns {Moment[]} */
function stagesOf(history) {
  return [...history.responses].flatMap(([lane, responses]) =>
    responses.map((told) => {
      const isPeak = told.stage === PEAK;
      const words = [spoken(told.stage).toUpperCase(), heights(told.strength)];
      if (isPeak) words.push(describeForesight(history, lane, told));
      return { time: told.time, lane, text: words.join(", "), isPeak };
    }),
  );
}

/** @param {History} history @returns {Moment[]} */
function hitsOf(history) {
  return history.hits.flatMap(({ region: lane, hit, time, close, ...span }) => [
    ...(span.missedOpening ? [] : [{ time, lane, text: `hit ${hit} opens` }]),
    ...(close === undefined || span.missedClose
      ? []
      : [{ time: close, lane, text: `hit ${hit} ${span.cutShort ? "is cut short" : "closes"}` }]),
  ]);
}

/** A foot's first mark says only how the page found it. @param {History} history
 * @returns {Moment[]} */
function footfallsOf(history) {
  return [...history.feet].flatMap(([lane, marks]) =>
    marks
      .filter(({ down }, i) => down !== undefined && marks[i - 1]?.down !== undefined)
      .map(({ time, down }) => ({ time, lane, text: down ? "lands" : "lifts" })),
  );
}

/** In order of time. @param {History} history @returns {Moment[]} */
export function momentsOf(history) {
  const boundaries = history.boundaries.map(({ time, boundary }) => ({
    time,
    lane: "Actions",
    text: `${spoken(boundary.kind)} ${boundary.context}`.trim(),
  }));
  const misses = history.forecasts
    .filter(({ outcome }) => outcome === "missed")
    .map(({ peak, region }) => ({
      time: peak,
      lane: region,
      text: "a foretold strike did not come",
    }));
  return [
    ...boundaries,
    ...hitsOf(history),
    ...stagesOf(history),
    ...misses,
    ...footfallsOf(history),
  ]
    .filter(({ time }) => time >= history.first)
    .sort((a, b) => a.time - b.time);
}

/**
 * The event that a pointer at that time means, if any. Stages crowd about a peak, so it comes
 * first.
 * @param {Moment[]} moments @param {number} time @param {number} scale Pixels a second.
 */
export function snap(moments, time, scale) {
  /** @param {Moment} moment */
  const distance = (moment) => Math.abs(moment.time - time) * scale;
  const near = moments
    .filter((moment) => distance(moment) <= (moment.isPeak ? PEAK_REACH : REACH))
    .sort((a, b) => distance(a) - distance(b));
  return near.find((moment) => moment.isPeak) ?? near.at(0);
}
