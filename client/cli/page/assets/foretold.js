// The forecasts of a session. What became of each is judged by `sixphase inspect`, and not here.
/** @import {History, Told} from "./history.js" */
/** @import {Verdict} from "./messages.js" */

/** @typedef {Verdict & {time: number}} Foretold `time` is when the game was told. */

/** @param {Foretold[]} marks @param {Verdict[]} verdicts @param {number} time */
export function followForecasts(marks, verdicts, time) {
  for (const verdict of verdicts) {
    const known = marks.findLast(
      ({ region, strike, peak }) =>
        region === verdict.region && strike === verdict.strike && peak === verdict.peak,
    );
    if (known) Object.assign(known, { came: undefined }, verdict);
    else marks.push({ ...verdict, time });
  }
}

/** @param {Verdict} verdict */
export function isUndone({ outcome }) {
  return outcome === "replaced" || outcome === "withdrawn";
}

/** By how much the peak came later than foretold, as "+8 ms". @param {Verdict} verdict */
export function errorOf({ peak, came = peak }) {
  const off = Math.round(1000 * (came - peak));
  return `${off > 0 ? "+" : ""}${off} ms`;
}

/** Whether a peak was foretold, in words.
 * @param {History} history @param {string} region @param {Told} peak */
export function describeForesight(history, region, peak) {
  const mark = history.forecasts.findLast(
    (mark) => mark.region === region && mark.came === peak.time,
  );
  if (mark) return `foretold, ${errorOf(mark)}`;
  return peak.joinedLate ? "no forecast seen" : "not foretold";
}
