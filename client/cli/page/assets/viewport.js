// Which part of a session's past is in view, and which moment of it is read out.
/** @import {History} from "./history.js" */
import { momentsOf } from "./moments.js";

/** The seconds of the past that the view can hold. */
export const SPANS = [0.5, 1, 2, 6, 15, 30];
/** The room for what is foretold, beside the seconds of the past. */
const AHEAD_SHARE = 1 / 6;
const LEAST_AHEAD_SECONDS = 0.75;

/** @param {number} value @param {number} low @param {number} high It wins over `low`. */
function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

export class Viewport {
  seconds = 6;
  /** The moment that was chosen by a key or a click. @type {number | undefined} */
  cursor;
  /** Where on the canvas the pointer is, which overrules the cursor.
   * @type {number[] | undefined} */
  pointer;
  /** The title of the only lane whose events are stepped to. @type {string | undefined} */
  lane;
  /** Where the past that is in view ends, unless at the present. @type {number | undefined} */
  #end;

  /** @param {History} history */
  stretchOf(history) {
    const end = this.#end ?? history.now;
    const ahead = clamp(AHEAD_SHARE * this.seconds, LEAST_AHEAD_SECONDS, this.seconds);
    return { start: end - this.seconds, horizon: end + ahead };
  }

  followPresent() {
    this.#end = undefined;
    this.cursor = undefined;
  }

  /** Brings that time into view too. @param {History} history @param {number} time */
  moveCursor(history, time) {
    const { start, horizon } = this.stretchOf(history);
    this.cursor = time;
    if (time < start || time > horizon) this.#endAt(history, time + this.seconds / 2);
  }

  /** @param {History} history @param {number} direction 1 or -1. */
  stepToFrame(history, direction) {
    this.#stepAmong(history, history.samples, direction);
  }

  /** @param {History} history @param {number} direction 1 or -1. */
  stepToEvent(history, direction) {
    const moments = momentsOf(history).filter(({ lane }) => lane === (this.lane ?? lane));
    this.#stepAmong(history, moments, direction);
  }

  /** The cursor is pushed along by the edge. @param {History} history @param {number} seconds */
  pan(history, seconds) {
    this.#endAt(history, (this.#end ?? history.now) + seconds);
    const { start, horizon } = this.stretchOf(history);
    if (this.cursor !== undefined) this.cursor = clamp(this.cursor, start, horizon);
  }

  /** About the cursor, if there is one. @param {History} history @param {number} seconds */
  zoom(history, seconds) {
    this.seconds = seconds;
    if (this.cursor !== undefined) this.#endAt(history, this.cursor + seconds / 2);
    else if (this.#end !== undefined) this.#endAt(history, this.#end);
  }

  /** @param {History} history @param {{time: number}[]} stops @param {number} direction */
  #stepAmong(history, stops, direction) {
    const from = this.cursor ?? this.#end ?? history.now;
    const next =
      direction > 0
        ? stops.find(({ time }) => time > from)
        : stops.findLast(({ time }) => time < from);
    this.moveCursor(history, next?.time ?? from);
  }

  /** @param {History} history @param {number} time */
  #endAt(history, time) {
    this.#end = clamp(time, history.first + this.seconds, history.now);
  }
}
