// The rows of the timeline. A new kind of event gets a function here, and a place in lanesOf.
/** @import {History, Sample} from "./history.js" */
/** @import {Session} from "./messages.js" */
/** @import {Pen} from "./paint.js" */
import { feetLanes } from "./feet.js";
import { withForecasts } from "./forecasts.js";
import { describeForesight } from "./foretold.js";
import { REST, between } from "./history.js";
import { withHits } from "./hits.js";
import { ALERT, FAINT, INK, STAGE_COLOURS, ceiling, curve, label, line } from "./paint.js";
import { ratesOf } from "./slide.js";
import { fixed, heights, seconds, spoken } from "./words.js";

/**
 * @typedef {object} Frame The stretch of time in view.
 * @property {History} history
 * @property {Sample[]} samples
 * @property {number} start
 * @property {number} end The present, or the right edge if that is earlier.
 * @property {number} pointed The moment that is read out, which may lie between two samples.
 * @property {number} horizon The right edge, up to which forecasts are drawn.
 * @property {(time: number) => number} x
 *
 * @typedef {object} Lane
 * @property {string} title
 * @property {{text: string, colour: string}[]} [keys] What its further lines stand for.
 * @property {number} height
 * @property {(pen: Pen) => void} draw From the lane's own top left corner.
 * @property {(sample: Sample) => string[]} read As many lines on that moment as fit.
 */

const ACTION_HEIGHT = 58;
const REGION_HEIGHT = 46;
const RATE_HEIGHT = 72;
const STRIP_HEIGHT = 5;
const APPLIED_COLOUR = "#56b4e9";
const ALS_COLOUR = "#b39dff";
/** A boundary is read out while the cursor is within this many pixels. */
const REACH = 5;

/** @param {Pen} pen @param {Frame} frame */
function drawWindows(pen, frame) {
  /** When each of the two rows is free again. */
  const free = [frame.start, frame.start];
  const spans = frame.history.windows.filter((span) => span.time > frame.start);
  for (const { start, time, window } of spans.sort((a, b) => a.start - b.start)) {
    const row = free[0] <= Math.max(start, frame.start) || free[0] <= free[1] ? 0 : 1;
    const left = Math.max(0, frame.x(start));
    const width = frame.x(time) - left;
    free[row] = time;
    pen.fillStyle = "#3d5a80";
    pen.fillRect(left, 20 + 18 * row, width, 16);
    label(pen, windowName(window), [left + 4, 29 + 18 * row], INK, {
      room: Math.max(1, width - 8),
    });
  }
}

/** @param {import("./messages.js").ActionWindow} window */
function windowName(window) {
  return (
    window.context || (window.explicit_action ? "explicit action" : `montage ${window.montage}`)
  );
}

/** @param {Frame} frame @returns {Lane} */
function actionLane(frame) {
  const marks = between(frame.history.boundaries, frame.start, frame.end);
  return {
    title: "Actions",
    height: ACTION_HEIGHT,
    draw(pen) {
      drawWindows(pen, frame);
      marks.forEach(({ time, boundary }, i) => {
        const x = frame.x(time);
        const room = frame.x(marks[i + 1]?.time ?? frame.horizon) - x - 8;
        line(
          pen,
          [
            [x, 3],
            [x, ACTION_HEIGHT],
          ],
          INK,
        );
        label(pen, spoken(boundary.kind), [x + 4, 10], FAINT, { room: Math.max(1, room) });
      });
    },
    read({ time, session }) {
      const near = marks.filter((mark) => Math.abs(frame.x(mark.time) - frame.x(time)) < REACH);
      return [
        ...near.map(({ boundary }) => `${spoken(boundary.kind)} ${boundary.context}`),
        ...(session.windows ?? []).map(
          (window) => `${windowName(window)} ×${fixed(window.play_rate)}`,
        ),
      ].slice(0, 3);
    },
  };
}

/** @param {Pen} pen @param {Frame} frame @param {string} region */
function drawStages(pen, frame, region) {
  const marks = between(frame.history.stages.get(region) ?? [], frame.start, frame.end);
  marks.forEach(({ time, stage }, i) => {
    const colour = STAGE_COLOURS[stage];
    if (!colour) return;
    const left = frame.x(time);
    const width = Math.max(1, frame.x(marks[i + 1]?.time ?? frame.end) - left);
    pen.fillStyle = colour;
    pen.globalAlpha = 0.6;
    pen.fillRect(left, 2, width, REGION_HEIGHT - 3);
    pen.globalAlpha = 1;
    pen.fillRect(left, REGION_HEIGHT - 1 - STRIP_HEIGHT, width, STRIP_HEIGHT);
  });
}

/** @param {Frame} frame @param {string} name @param {number} index @returns {Lane} */
function regionLane(frame, name, index) {
  /** @param {Session} session */
  const strength = (session) => session.regions?.[index].strength ?? 0;
  const top = ceiling(frame.samples.map((sample) => strength(sample.session)));
  const floor = REGION_HEIGHT - STRIP_HEIGHT - 2;
  return {
    title: name,
    height: REGION_HEIGHT,
    draw(pen) {
      drawStages(pen, frame, name);
      line(
        pen,
        curve(frame, strength, (value) => floor - (value / top) * (floor - 3)),
        INK,
        { width: 1.5 },
      );
      label(pen, `${top}`, [4, 10], INK);
    },
    read({ session }) {
      const { history, pointed } = frame;
      const told = history.responseAt(name, pointed);
      const peak = history.peakAt(name, pointed);
      const stage = history.stageAt(name, pointed);
      return [
        told
          ? `${spoken(told.stage)} at ${seconds(told.time)}`
          : stage === REST
            ? "at rest"
            : spoken(stage),
        heights(told?.strength ?? strength(session)),
        ...(peak ? [describeForesight(history, name, peak)] : []),
      ];
    },
  };
}

/** @param {Frame} frame @returns {Lane} */
function rateLane(frame) {
  /** @param {Session} session */
  const applied = (session) => ratesOf(session).applied;
  /** @param {Session} session */
  const advised = (session) => ratesOf(session).advised;
  /** @param {Session} session */
  const stock = (session) => session.last_play_rate?.als_rate;
  const top = ceiling(
    frame.samples.flatMap(({ session }) =>
      [applied, advised, stock].map((pick) => pick(session) ?? 0),
    ),
  );
  /** @param {number} value */
  const y = (value) => RATE_HEIGHT - 4 - (value / top) * (RATE_HEIGHT - 10);
  /** @param {Session} session */
  const clamped = (session) => (session.last_play_rate?.clamped ? advised(session) : undefined);
  return {
    title: "Play rate",
    keys: [
      { text: "— applied", colour: APPLIED_COLOUR },
      { text: "- - stock ALS", colour: ALS_COLOUR },
    ],
    height: RATE_HEIGHT,
    draw(pen) {
      line(pen, curve(frame, applied, y), APPLIED_COLOUR, { width: 3 });
      line(pen, curve(frame, advised, y), INK, { width: 1.5 });
      line(pen, curve(frame, clamped, y), ALERT, { width: 4 });
      line(pen, curve(frame, stock, y), ALS_COLOUR, { width: 2, dash: [4, 4] });
      label(pen, `${top}`, [4, 10], INK);
    },
    read({ session }) {
      const { last_play_rate: rate, last_locomotion: asked } = session;
      if (!rate) return [];
      const played = applied(session);
      return [
        `${fixed(advised(session) ?? 0)} advised${rate.clamped ? ", clamped" : ""}`,
        played === undefined ? "applied: not given" : `${fixed(played)} applied`,
        `${fixed(rate.als_rate)} in stock ALS`,
        `at ${fixed(asked?.speed ?? 0, 1)} units/s`,
      ];
    },
  };
}

/** @param {Frame} frame */
export function lanesOf(frame) {
  const session = frame.history.samples.at(-1)?.session;
  return [
    actionLane(frame),
    ...(session?.regions ?? []).map(({ name }, i) =>
      withHits(frame, name, withForecasts(frame, name, regionLane(frame, name, i))),
    ),
    ...(session?.last_play_rate ? [rateLane(frame)] : []),
    ...feetLanes(frame),
  ];
}
