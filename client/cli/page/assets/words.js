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

/** @param {number} seconds */
export function milliseconds(seconds) {
  return `${Math.round(1000 * seconds)} ms`;
}

/** @param {import("./messages.js").Session} session */
export function nameOf(session) {
  return session.name || `Character ${session.character}`;
}
