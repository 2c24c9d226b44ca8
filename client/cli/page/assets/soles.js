// The feet of one pose: how each stands, and where its offset shows it.
/** @import {FootOffset, FootState} from "./messages.js" */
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

/** @param {number[]} a @param {number[]} b */
function cross(a, b) {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/**
 * Where the game shows a foot: turned about its last point, and then moved.
 * @param {number[][]} points @param {number[]} offset @param {number[]} turn xyzw.
 */
export function placeFoot(points, offset, turn = [0, 0, 0, 1]) {
  const pivot = points[points.length - 1];
  return points.map((point) => {
    const arm = point.map((value, axis) => value - pivot[axis]);
    const once = cross(turn, arm);
    const twice = cross(turn, once);
    return point.map(
      (value, axis) => value + 2 * (turn[3] * once[axis] + twice[axis]) + offset[axis],
    );
  });
}

/** @param {Pen} pen @param {Projection} project @param {FootState[]} feet
 * @param {FootOffset[]} offsets */
export function drawFeet(pen, project, feet, offsets) {
  for (const { name, down, planted, offset, positions } of feet) {
    const points = pointsOf(positions);
    const animated = points.map(project);
    drawSole(pen, animated, down ? DOWN : FAINT, down ? 3 : 2);
    if (!offset || !(planted || offset.some(Boolean))) continue;
    const turn = offsets.findLast(({ foot }) => foot === name)?.turn;
    const shown = placeFoot(points, offset, turn).map(project);
    line(pen, [animated.at(-1), shown.at(-1)], INK, { dash: [2, 2] });
    drawSole(pen, shown, planted ? PLANTED : INK, planted ? 3 : 2);
  }
}
