// The moving points in component space, from the front and from the side.
/** @import {History, Sample} from "./history.js" */
/** @import {Session} from "./messages.js" */
/** @import {Pen} from "./paint.js" */
import { between } from "./history.js";
import { FAINT, HIT, INK, LINE, STAGE_COLOURS, begin, dot, label, line, within } from "./paint.js";
import { drawFeet, pointsOf } from "./soles.js";
import { fixed, upOf } from "./words.js";

/** @typedef {(point: number[]) => number[]} Projection */

const TRAIL_SECONDS = 0.5;
const MARGIN = 24;
const HIT_RADIUS = 11;
const NAME_ROOM = 90;
const NAME_HEIGHT = 13;
/** Samples that are looked at to frame the views. */
const FRAMING_SAMPLES = 60;

/** @param {Session} session */
function bonesOf(session) {
  return pointsOf(session.last_pose?.positions);
}

/** @param {number[]} values */
function range(values) {
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

/**
 * A profile does not say where the body faces. But limbs swing to and fro, and stay left or right:
 * so the axis along which the bones' mean places lie furthest apart is taken to run across it.
 * @param {number[][][]} poses
 * @param {number} up
 */
function frontAndSideAxes(poses, up) {
  /** @param {number} axis */
  const spread = (axis) => {
    const sums = poses[0].map((_, i) => poses.reduce((sum, pose) => sum + pose[i][axis], 0));
    const [low, high] = range(sums);
    return high - low;
  };
  return [0, 1, 2].filter((axis) => axis !== up).sort((a, b) => spread(b) - spread(a));
}

/** @param {Pen} pen @param {Projection} project @param {Session} session */
function drawFigure(pen, project, session) {
  const placed = (session.regions ?? []).flatMap(({ name, position }) =>
    position ? [{ name, position }] : [],
  );
  const torso = placed.find((region) => region.name === "torso");
  if (torso) {
    for (const { position } of placed)
      line(pen, [project(torso.position), project(position)], "#4a5463", { width: 3 });
  }
  for (const bone of bonesOf(session)) dot(pen, project(bone), 2.5, FAINT);
}

/**
 * @param {Pen} pen
 * @param {Projection} project
 * @param {History} history
 * @param {Sample[]} trail
 */
function drawRegions(pen, project, history, trail) {
  const { time, session } = trail[trail.length - 1];
  session.regions?.forEach(({ name, position }, i) => {
    if (!position) return;
    const places = trail.map((sample) => project(sample.session.regions?.[i].position ?? position));
    /** @param {number} when */
    const colourAt = (when) => STAGE_COLOURS[history.stageAt(name, when)] ?? INK;
    for (let k = 1; k < trail.length; k++) {
      pen.globalAlpha = trail[k].afterLoss ? 0 : k / trail.length;
      line(pen, [places[k - 1], places[k]], colourAt(trail[k - 1].time), { width: 2.5 });
    }
    pen.globalAlpha = 1;
    if (history.hitAt(name, time)) dot(pen, project(position), HIT_RADIUS, HIT);
    dot(pen, project(position), 5, colourAt(time));
  });
}

/** Each is on the side away from the middle, as far as the view and the others leave room.
 * @param {Pen} pen @param {Projection} project @param {Session} session @param {number} width */
function nameRegions(pen, project, session, width) {
  /** @type {{left: number, right: number, y: number}[]} */
  const taken = [];
  for (const { name, position } of session.regions ?? []) {
    if (!position) continue;
    const [x, y] = project(position);
    const room = Math.min(pen.measureText(name).width + 1, NAME_ROOM);
    const beside = x < width / 2 - 4 ? x - HIT_RADIUS - room : x + HIT_RADIUS + 2;
    // A name may reach into the empty edge of the side view.
    const left = Math.max(2, Math.min(beside, 1.25 * width - room));
    const place = { left, right: left + room, y };
    for (const other of taken.sort((a, b) => a.y - b.y)) {
      const overlaps =
        other.left < place.right && left < other.right && Math.abs(other.y - place.y) < NAME_HEIGHT;
      if (overlaps) place.y = other.y + NAME_HEIGHT;
    }
    taken.push(place);
    label(pen, name, [left, place.y], FAINT, { room });
  }
}

/** @param {History} history @param {Sample} sample */
function openHits(history, { time, session }) {
  return (session.regions ?? []).flatMap(({ name }) => {
    const span = history.hitAt(name, time);
    return span ? [`${name}: hit ${span.hit}`] : [];
  });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {History} history
 * @param {number} time
 */
export function drawPose(canvas, history, time) {
  const pen = begin(canvas);
  const width = canvas.clientWidth / 2;
  const height = canvas.clientHeight;
  const trail = between(history.samples, time - TRAIL_SECONDS, time);
  const session = trail.at(-1)?.session;
  const count = session?.last_pose?.positions?.length;
  if (!session || !count) {
    label(pen, "No pose with bones has been accepted.", [width, height / 2], FAINT, {
      align: "center",
    });
    return;
  }
  const step = Math.ceil(history.samples.length / FRAMING_SAMPLES);
  const others = history.samples.filter((_, i) => i % step === 0).map((sample) => sample.session);
  const poses = [session, ...others].map(bonesOf).filter((pose) => 3 * pose.length === count);
  const points = poses.flat();
  const up = upOf(session);
  const axes = frontAndSideAxes(poses, up);

  // The floor and the profile's height are always in view, so that a pose that misfits them shows.
  const [bottom, top] = range([0, session.height, ...points.map((point) => point[up])]);
  const extents = axes.map((axis) => range(points.map((point) => point[axis])));
  const widest = Math.max(...extents.map(([low, high]) => high - low));
  const scale = Math.min((height - 2 * MARGIN) / (top - bottom), (width - 2 * MARGIN) / widest);
  /** @param {number} level */
  const y = (level) => height - MARGIN - (level - bottom) * scale;

  axes.forEach((axis, view) => {
    const centre = (extents[view][0] + extents[view][1]) / 2;
    /** @type {Projection} */
    const project = (point) => [width / 2 + (point[axis] - centre) * scale, y(point[up])];
    within(pen, [view * width, 0, width, height], () => {
      const title = `${view === 0 ? "Front" : "Side"}: ${"XYZ"[axis]} across, ${"XYZ"[up]} up`;
      label(pen, title, [10, height - 11], FAINT);
      for (const level of [0, session.height]) {
        line(
          pen,
          [
            [10, y(level)],
            [width - 10, y(level)],
          ],
          LINE,
          { dash: level ? [4, 4] : [] },
        );
      }
      if (view === 0)
        label(
          pen,
          `${fixed(session.height * session.meters_per_unit)} m`,
          [10, y(session.height) - 8],
          FAINT,
        );
      drawFigure(pen, project, session);
      drawRegions(pen, project, history, trail);
      drawFeet(pen, project, session.feet ?? [], trail.at(-1)?.offsets ?? []);
    });
    if (view === 0) nameRegions(pen, project, session, width);
  });
  const hits = openHits(history, trail[trail.length - 1]).join(", ");
  label(pen, hits, [2 * width - 10, 12], INK, { align: "right", room: 2 * width - 80 });
}
