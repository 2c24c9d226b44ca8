// The feet of one pose: how each stands, and where its offset shows it.
/** @import {FootState} from "./messages.js" */
/** @import {Pen} from "./paint.js" */
/** @import {Projection} from "./pose.js" */
import { DOWN, FAINT, INK, PLANTED, dot, line } from "./paint.js";
import { fixed } from "./words.js";

/** @param {number[]} flat xyz of each point. */
export function pointsOf(flat = []) {
  return Array.from({ length: flat.length / 3 }, (_, i) => flat.slice(3 * i, 3 * i + 3));
}

/** How it stands, and then its offset if it has one. @param {Partial<FootState>} foot */
export function describeFoot({ down, planted, offset }) {
  const stance = planted ? "planted" : down ? "down" : "lifted";
  return offset ? [stance, `offset ${fixed(Math.hypot(...offset))}`] : [stance];
}

/** @param {Pen} pen @param {number[][]} places @param {string} colour @param {number} radius */
function drawSole(pen, places, colour, radius) {
  line(pen, places, colour, { width: radius });
  for (const place of places) dot(pen, place, radius, colour);
}

/** @param {Pen} pen @param {Projection} project @param {FootState[]} feet */
export function drawFeet(pen, project, feet) {
  for (const { down, planted, offset, positions } of feet) {
    const points = pointsOf(positions);
    const animated = points.map(project);
    drawSole(pen, animated, down ? DOWN : FAINT, down ? 3 : 2);
    if (!offset || !(planted || offset.some(Boolean))) continue;
    const shown = points.map((point) => project(point.map((value, axis) => value + offset[axis])));
    line(pen, [animated.at(-1), shown.at(-1)], INK, { dash: [2, 2] });
    drawSole(pen, shown, planted ? PLANTED : INK, planted ? 3 : 2);
  }
}
