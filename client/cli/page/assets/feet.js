// The lanes of the feet: each one's stances, and what is measured from them.
/** @import {Frame, Lane} from "./lanes.js" */
/** @import {Session} from "./messages.js" */
import { between, indexAt } from "./history.js";
import { DOWN, FAINT, INK, PLANTED, ceiling, curve, label, line } from "./paint.js";
import { describeSlide } from "./slide.js";
import { describeFoot } from "./soles.js";
import { fixed } from "./words.js";

const FOOT_HEIGHT = 22;
const FOOT_WITH_OFFSET_HEIGHT = 34;
const MEASURE_HEIGHT = 52;
const CONFIDENCE_COLOUR = "#8fd3c7";

/** @param {Frame} frame @param {string} name @returns {Lane} */
function footLane(frame, name) {
  const marks = between(frame.history.feet.get(name) ?? [], frame.start, frame.end);
  /** @param {Session} session */
  const footOf = (session) => session.feet?.find((foot) => foot.name === name);
  const plants = frame.samples.some(({ session }) => footOf(session)?.offset);
  const height = plants ? FOOT_WITH_OFFSET_HEIGHT : FOOT_HEIGHT;
  return {
    title: name,
    height,
    draw(pen) {
      pen.fillStyle = DOWN;
      marks.forEach(({ time, down }, i) => {
        const left = frame.x(time);
        const width = Math.max(1, frame.x(marks[i + 1]?.time ?? frame.end) - left);
        if (down) pen.fillRect(left, 5, width, height - 9);
      });
      /** @param {Session} session */
      const held = (session) => (footOf(session)?.planted ? height - 6 : undefined);
      line(pen, curve(frame, held, Number), PLANTED, { width: 4 });
    },
    read({ session }) {
      const down = marks[indexAt(marks, frame.pointed)]?.down;
      return down === undefined ? [] : describeFoot({ ...footOf(session), down });
    },
  };
}

/** @param {Session} session */
const groundSpeed = (session) => session.last_play_rate?.ground_speed || undefined;
/** @param {Session} session */
const confidence = (session) => groundSpeed(session) && session.last_play_rate?.confidence;
/** In centimetres a second. @param {Session} session */
function slide({ last_play_rate: rate, meters_per_unit: metres }) {
  return rate?.slide === undefined ? undefined : 100 * metres * rate.slide;
}

/** @param {Frame} frame @returns {Lane} */
function groundSpeedLane(frame) {
  const top = ceiling(frame.samples.map(({ session }) => 1.25 * (groundSpeed(session) ?? 0)));
  /** @param {number} share */
  const y = (share) => MEASURE_HEIGHT - 4 - share * (MEASURE_HEIGHT - 8);
  return {
    title: "Ground speed",
    keys: [{ text: "- - confidence", colour: CONFIDENCE_COLOUR }],
    height: MEASURE_HEIGHT,
    draw(pen) {
      const speeds = curve(frame, groundSpeed, (value) => y(value / top));
      line(pen, curve(frame, confidence, y), CONFIDENCE_COLOUR, { dash: [4, 4] });
      line(pen, speeds, INK, { width: 1.5 });
      label(pen, `${top}`, [4, 10], INK);
    },
    read({ session }) {
      const speed = groundSpeed(session);
      if (!speed) return ["not measured"];
      return [`${fixed(speed, 1)} units/s`, `confidence ${fixed(confidence(session) ?? 0)}`];
    },
  };
}

/** @param {Frame} frame @returns {Lane} */
function slideLane(frame) {
  // A fifth of the speed is always in view, so that a trifling slide looks like one.
  const top = ceiling(
    frame.samples.flatMap(({ session }) => [
      Math.abs(slide(session) ?? 0),
      (100 * session.meters_per_unit * (session.last_locomotion?.speed ?? 0)) / 5,
    ]),
  );
  /** @param {number} value */
  const y = (value) => MEASURE_HEIGHT / 2 - (value / top) * (MEASURE_HEIGHT / 2 - 4);
  return {
    title: "Slide",
    height: MEASURE_HEIGHT,
    draw(pen) {
      const zero = [frame.start, frame.end].map((time) => [frame.x(time), y(0)]);
      line(pen, zero, FAINT, { dash: [1, 3] });
      line(pen, curve(frame, slide, y), INK, { width: 1.5 });
      label(pen, `±${top} cm/s`, [4, 10], INK);
    },
    read: ({ slide }) => (slide ? describeSlide(slide) : ["not measured"]),
  };
}

/** @param {Frame} frame */
export function feetLanes(frame) {
  /** @param {(session: Session) => number | undefined} pick */
  const isKnown = (pick) => frame.samples.some(({ session }) => pick(session) !== undefined);
  const feet = frame.history.samples.at(-1)?.session.feet ?? [];
  return [
    ...feet.map(({ name }) => footLane(frame, name)),
    ...(isKnown(groundSpeed) ? [groundSpeedLane(frame)] : []),
    ...(isKnown(slide) ? [slideLane(frame)] : []),
  ];
}
