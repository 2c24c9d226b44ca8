// Whether the feet slide: how much, which way, whether that is bad, and what the play rate does.
/** @import {Session} from "./messages.js" */
import { fixed, upOf } from "./words.js";

/**
 * @typedef {object} Slide That of one stance. Its speeds are in metres a second.
 * @property {number} speed Above 0 when the body outruns its feet.
 * @property {number} bodySpeed When it was measured.
 * @property {number} height The body's, in metres and at its scale.
 */

/** Shares of the body's speed. */
const SLIGHT_SHARE = 0.05;
const BAD_SHARE = 0.15;
/** Heights a second. A slower slide is fine, however slowly the body moves. */
const UNSEEN_SPEED = 0.02;
/** A rate that is within this share of the advice follows it. */
const RATE_TOLERANCE = 0.05;

/** A slide is reported until the next stance, so it keeps the body's speed of its own time.
 * @param {Slide | undefined} last @param {Session} session @returns {Slide | undefined} */
export function followSlide(last, session) {
  const { last_play_rate: rate, last_locomotion: asked, meters_per_unit: metres } = session;
  if (rate?.slide === undefined) return undefined;
  const speed = rate.slide * metres;
  if (speed === last?.speed) return last;
  const scales = session.last_pose?.component?.slice(-3) ?? [];
  const scale = Math.abs(scales[upOf(session)] ?? 1);
  return {
    speed,
    bodySpeed: (asked?.speed ?? 0) * metres,
    height: session.height * metres * scale,
  };
}

/** @param {Slide} slide */
function severityOf({ speed, bodySpeed, height }) {
  if (Math.abs(speed) < Math.max(SLIGHT_SHARE * bodySpeed, UNSEEN_SPEED * height)) return "fine";
  return Math.abs(speed) < BAD_SHARE * bodySpeed ? "slight" : "bad";
}

/** Whether it is bad, how fast and which way, and beside what. @param {Slide} slide */
export function describeSlide(slide) {
  const { speed, bodySpeed } = slide;
  return [
    severityOf(slide),
    `${fixed(Math.abs(100 * speed), 1)} cm/s ${speed < 0 ? "backwards" : "forwards"}`,
    ...(bodySpeed > 0 ? [`${fixed(Math.abs((100 * speed) / bodySpeed), 0)}% of body speed`] : []),
  ];
}

/** Empty for a character with no feet. @param {Slide | undefined} slide @param {Session} session */
export function explainSlide(slide, session) {
  if (!session.feet) return "";
  if (!session.last_play_rate) return "not measured: the game asks for no play rate";
  if (!slide) return "not measured: no stance while it travels";
  const [severity, ...figures] = describeSlide(slide);
  const measure = `${severity}: ${figures.join(", ")}`;
  if (severity === "fine") return measure;
  const cause = `The clip plays too ${slide.speed < 0 ? "fast" : "slowly"}.`;
  const isHidden = session.feet.some((foot) => foot.offset);
  return `${measure}. ${cause}${isHidden ? " This is before planting." : ""}`;
}

/** The rate that the game played, whichever way, and the one that it was advised to.
 * @param {Session} session */
export function ratesOf({ last_pose: pose, last_play_rate: rate, last_locomotion: asked }) {
  return {
    applied: Math.abs(pose?.applied_rate ?? 0) || undefined,
    advised: (asked?.crouch ?? 0) > 0.5 ? rate?.crouch_rate : rate?.rate,
  };
}

/** @param {Session} session */
export function explainRates(session) {
  const { applied, advised } = ratesOf(session);
  if (advised === undefined) return applied === undefined ? "" : `${fixed(applied)} applied`;
  const advice = `${fixed(advised)} advised${session.last_play_rate?.clamped ? ", at its limit" : ""}`;
  if (applied === undefined) return `${advice}; the snapshots give no applied_rate`;
  // A body that stands is advised 0, which its idle clip need not follow.
  const differs = advised > 0 && Math.abs(applied - advised) > RATE_TOLERANCE * advised;
  return `${fixed(applied)} applied, ${advice}${differs ? ": the game plays another rate" : ""}`;
}
