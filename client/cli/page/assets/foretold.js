// What became of each forecast: it was replaced or withdrawn, or its strike came.
/** @import {Forecast, PhaseResponse, TickReply} from "./messages.js" */

/**
 * @typedef {object} Foretold
 * @property {number} time When the game was told.
 * @property {Forecast} forecast
 * @property {"replaced" | "withdrawn"} [undone]
 * @property {number} [error] Seconds by which the real peak came later.
 */

/** A peak this far outside the foretold window, or as far as its spread, is still its strike's. */
const SLACK_SECONDS = 0.1;

/** @param {Forecast} forecast @param {Forecast | PhaseResponse} event */
function samePlay(forecast, event) {
  return (
    forecast.region === event.region &&
    forecast.montage === event.montage &&
    forecast.context === event.context
  );
}

/** @param {Foretold[]} marks @param {Forecast} forecast @param {number} since @param {number} time */
function addForecast(marks, forecast, since, time) {
  // Plays of one action may share a montage's id, but an earlier play has no strike still to come.
  const earlier = marks.findLast(
    (mark) =>
      !mark.undone &&
      samePlay(mark.forecast, forecast) &&
      mark.forecast.strike === forecast.strike &&
      mark.forecast.peak_time > since,
  );
  if (earlier) earlier.undone = forecast.withdrawn ? "withdrawn" : "replaced";
  if (!forecast.withdrawn) marks.push({ time, forecast });
  else if (!earlier) marks.push({ time, forecast, undone: "withdrawn" });
}

/** A peak answers the nearest forecast, which keeps the nearest peak.
 * @param {Foretold[]} marks @param {PhaseResponse} peak */
function addPeak(marks, peak) {
  /** @param {Foretold} mark */
  const error = (mark) => peak.time - mark.forecast.peak_time;
  const [nearest] = marks
    .filter(({ forecast, undone }) => {
      const outside = Math.max(forecast.stroke_start - peak.time, peak.time - forecast.stroke_end);
      const isNear = outside <= Math.max(SLACK_SECONDS, forecast.spread);
      return !undone && isNear && samePlay(forecast, peak);
    })
    .sort((a, b) => Math.abs(error(a)) - Math.abs(error(b)));
  if (nearest && Math.abs(error(nearest)) < Math.abs(nearest.error ?? Number.POSITIVE_INFINITY)) {
    nearest.error = error(nearest);
  }
}

/**
 * @param {Foretold[]} marks
 * @param {TickReply} reply
 * @param {number} since The time of the update before.
 * @param {number} time
 */
export function followForecasts(marks, reply, since, time) {
  for (const forecast of reply.forecasts ?? []) addForecast(marks, forecast, since, time);
  for (const response of reply.responses ?? []) {
    if (response.stage === "STAGE_PEAK") addPeak(marks, response);
  }
}
