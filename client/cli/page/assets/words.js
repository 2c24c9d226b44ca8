// The protocol's values, as people read them.

/** An enum's value without its type: "BOUNDARY_KIND_START_ACTION" is "start action".
 * @param {string | number} value A number, if the server is newer than this program.
 */
export function spoken(value) {
  return String(value)
    .replace(/^(STAGE|BOUNDARY_KIND|WARNING_CODE|REFUSAL_CODE|RATE_MODE)_/, "")
    .replaceAll("_", " ")
    .toLowerCase();
}

/**
 * @param {number | string} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${BigInt(count).toLocaleString("en")} ${noun}${Number(count) === 1 ? "" : "s"}`;
}

/**
 * @param {number | string} value A string is "NaN" or an infinity.
 * @param {number} digits
 */
export function fixed(value, digits = 2) {
  return Number(value).toFixed(digits);
}

/** A time on the game's clock, as `sixphase watch` rounds it. @param {number} time */
export function seconds(time) {
  return `${fixed(time, 3)} s`;
}

/** The same for a speed, which is a float. @param {number} strength */
export function heights(strength) {
  return `${fixed(Math.fround(strength))} heights/s`;
}

/** @param {number} time In seconds. */
export function milliseconds(time) {
  return `${Math.round(1000 * time)} ms`;
}

/** @param {import("./messages.js").Session} session */
export function nameOf(session) {
  return session.name || `Character ${session.character}`;
}

/** The index of its up axis. @param {import("./messages.js").Session} session */
export function upOf(session) {
  return ["AXIS_X", "AXIS_Y", "AXIS_Z"].indexOf(session.up_axis);
}

/** @param {import("./messages.js").Recording} recording */
export function describeRecording({ ended, cause, seconds }) {
  const length = `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, "0")}`;
  return ended ? `recording ended after ${length} (${cause})` : `recorded for ${length}`;
}
