// A strip above a lane, as its hits and its forecasts each have.
/** @import {Frame, Lane} from "./lanes.js" */
/** @import {Pen} from "./paint.js" */
import { within } from "./paint.js";

const STRIP_HEIGHT = 18;

/**
 * `drawStrip` is given the height of the two together.
 * @param {Frame} frame @param {Lane} lane @param {(pen: Pen, height: number) => void} drawStrip
 * @returns {Lane}
 */
export function underStrip(frame, lane, drawStrip) {
  const height = lane.height + STRIP_HEIGHT;
  return {
    ...lane,
    height,
    draw(pen) {
      within(pen, [0, STRIP_HEIGHT, frame.x(frame.horizon), lane.height], () => lane.draw(pen));
      drawStrip(pen, height);
    },
  };
}
