// Each hit's window, put together from its opening and its close.
/** @import {HitWindow, OpenHit, Session, TickReply} from "./messages.js" */

/**
 * @typedef {object} HitSpan
 * @property {number} time When it opened.
 * @property {number} [close] Absent while it is open.
 * @property {string} region
 * @property {string} context
 * @property {string} montage
 * @property {number} hit Its number in the action.
 * @property {number} strength
 * @property {boolean} [cutShort]
 * @property {boolean} [missedOpening] It opened before `time`, while the page did not look.
 * @property {boolean} [missedClose] It closed after `close`, in updates that were lost.
 */

/** @param {HitSpan} span @param {HitWindow | OpenHit} other @param {number} number */
function isOpenAs(span, { context, montage }, number) {
  return (
    span.close === undefined &&
    span.context === context &&
    span.montage === montage &&
    span.hit === number
  );
}

/** @param {HitSpan[]} spans @param {HitWindow} told */
function addWindow(spans, told) {
  const { time, region, context, montage, hit, strength } = told;
  const span = spans.findLast((span) => isOpenAs(span, told, hit));
  if (told.open) spans.push({ time, region, context, montage, hit, strength });
  else if (span) Object.assign(span, { close: time, cutShort: told.cut_short });
}

/** For a window that opened before the page looked, or in an update that was lost.
 * @param {HitSpan[]} spans @param {OpenHit} open @param {number} time */
function addMissed(spans, open, time) {
  const { context, montage, number, hit } = open;
  if (spans.some((span) => isOpenAs(span, open, number))) return;
  const { region, strength } = hit;
  spans.push({ time, region, context, montage, hit: number, strength, missedOpening: true });
}

/** No window is drawn on through a gap, since its close may be among what was lost.
 * @param {HitSpan[]} spans @param {number} time That of the last update before it. */
export function breakOffHits(spans, time) {
  for (const span of spans) {
    if (span.close === undefined) Object.assign(span, { close: time, missedClose: true });
  }
}

/** @param {HitSpan[]} spans @param {TickReply} reply @param {Session} session
 * @param {number} time */
export function followHits(spans, reply, session, time) {
  for (const told of reply.hit_windows ?? []) addWindow(spans, told);
  for (const open of session.open_hits ?? []) addMissed(spans, open, time);
}
