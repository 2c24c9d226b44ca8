// The recent past of one session, on the game's clock. Every list is in order of time.
/** @import {ActionWindow, Boundary, FootOffset, RegionState, Session, SessionUpdate, TickReply, Verdict} from "./messages.js" */
/** @import {Foretold} from "./foretold.js" */
/** @import {HitSpan} from "./hitspans.js" */
/** @import {Slide} from "./slide.js" */
import { followForecasts } from "./foretold.js";
import { breakOffHits, followHits } from "./hitspans.js";
import { followSlide } from "./slide.js";

/**
 * @typedef {{time: number, session: Session, afterLoss: boolean, slide?: Slide,
 *   offsets?: FootOffset[]}} Sample
 * @typedef {{time: number, stage: string, strength: number, joinedLate: boolean}} Told A response.
 *   With `joinedLate`, the page did not see all of its action, and may have missed a forecast.
 * @typedef {{time: number, stage: string}} StageMark The stage lasts until the next mark.
 * @typedef {{time: number, down?: boolean}} FootMark Without `down`, the state is not known.
 * @typedef {{start: number, time: number, window: ActionWindow}} WindowSpan Last seen at `time`.
 */

export const REST = "STAGE_UNSPECIFIED";
export const PEAK = "STAGE_PEAK";
const KEPT_SECONDS = 30;
const MAX_ENTRIES = 8000;

/**
 * The index of the last entry at or before a time, or -1.
 * @param {{time: number}[]} entries
 * @param {number} time
 */
export function indexAt(entries, time) {
  let low = 0;
  let high = entries.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (entries[middle].time <= time) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/**
 * The entries from `start` to `end`, after the one that still held at `start`.
 * @template {{time: number}} T
 * @param {T[]} entries
 * @param {number} start
 * @param {number} end
 */
export function between(entries, start, end) {
  return entries.slice(Math.max(0, indexAt(entries, start)), indexAt(entries, end) + 1);
}

/** @param {ActionWindow} a @param {ActionWindow} b */
function sameWindow(a, b) {
  return (
    a.explicit_action === b.explicit_action && a.montage === b.montage && a.context === b.context
  );
}

export class History {
  /** @type {Sample[]} */
  samples = [];
  /** @type {Map<string, StageMark[]>} */
  stages = new Map();
  /** @type {Map<string, Told[]>} */
  responses = new Map();
  /** @type {Map<string, FootMark[]>} */
  feet = new Map();
  /** @type {{time: number, boundary: Boundary}[]} */
  boundaries = [];
  /** @type {WindowSpan[]} */
  windows = [];
  /** @type {Foretold[]} */
  forecasts = [];
  /** @type {HitSpan[]} */
  hits = [];
  joinedLate = true;

  get first() {
    return this.samples[0]?.time ?? 0;
  }

  get now() {
    return this.samples.at(-1)?.time ?? 0;
  }

  /**
   * @param {SessionUpdate} update
   * @param {boolean} afterLoss Updates before it are missing.
   * @param {number} ownTime Seconds, which stand in for the game's until it sends a pose.
   * @param {Verdict[]} verdicts
   */
  add({ session, reply = {}, boundaries = [] }, afterLoss, ownTime, verdicts = []) {
    if (!session) return;
    const time = session.last_pose?.time ?? ownTime;
    if (!this.#continuesWith(session, time)) Object.assign(this, new History());
    this.#addWindows(session.windows ?? [], time);
    this.#addFootfalls(reply, afterLoss);
    this.#addFeet(session, time);
    if (afterLoss) breakOffHits(this.hits, this.now);
    followHits(this.hits, reply, session, time);
    followForecasts(this.forecasts, verdicts, time);
    this.joinedLate = (this.joinedLate || afterLoss) && Boolean(session.windows);
    this.#addResponses(reply);
    const slide = followSlide(this.samples.at(-1)?.slide, session);
    const replaced = time === this.now ? this.samples.pop() : undefined;
    this.samples.push({
      time,
      session,
      slide,
      offsets: reply.foot_offsets ?? replaced?.offsets,
      afterLoss: afterLoss || Boolean(replaced?.afterLoss),
    });
    for (const boundary of boundaries) this.boundaries.push({ time, boundary });
    for (const region of session.regions ?? []) this.#addStages(region, reply, time);
    const marks = [this.stages, this.responses, this.feet].flatMap((map) => [...map.values()]);
    for (const entries of [
      this.samples,
      this.boundaries,
      this.windows,
      this.hits,
      this.forecasts,
      ...marks,
    ]) {
      entries.splice(
        0,
        Math.max(indexAt(entries, time - KEPT_SECONDS), entries.length - MAX_ENTRIES),
      );
    }
  }

  /** @param {string} region @param {number} time */
  stageAt(region, time) {
    const marks = this.stages.get(region) ?? [];
    return marks[indexAt(marks, time)]?.stage ?? REST;
  }

  /** The response that was given for exactly that time.
   * @param {string} region @param {number} time */
  responseAt(region, time) {
    const told = this.responses.get(region)?.filter((response) => response.time === time) ?? [];
    return told.find(({ stage }) => stage === PEAK) ?? told.at(-1);
  }

  /** The peak that came then, or whose stage still lasts.
   * @param {string} region @param {number} time */
  peakAt(region, time) {
    const last =
      this.responseAt(region, time) ??
      (this.stageAt(region, time) === PEAK
        ? this.responses.get(region)?.findLast((told) => told.time < time)
        : undefined);
    return last?.stage === PEAK ? last : undefined;
  }

  /** The region's window that is open then. @param {string} region @param {number} time */
  hitAt(region, time) {
    return this.hits.findLast(
      (span) =>
        span.region === region &&
        span.time <= time &&
        time < (span.close ?? Number.POSITIVE_INFINITY),
    );
  }

  /** A copy that later updates leave alone. */
  frozen() {
    const copy = new History();
    copy.samples = [...this.samples];
    copy.boundaries = [...this.boundaries];
    copy.windows = [...this.windows];
    copy.stages = structuredClone(this.stages);
    copy.responses = structuredClone(this.responses);
    copy.feet = structuredClone(this.feet);
    copy.forecasts = structuredClone(this.forecasts);
    copy.hits = structuredClone(this.hits);
    return copy;
  }

  /** A reset or a reopening may bring another clock, or other regions.
   * @param {Session} session @param {number} time */
  #continuesWith(session, time) {
    const last = this.samples.at(-1)?.session;
    return (
      last?.profile === session.profile &&
      last.regions?.length === session.regions?.length &&
      !last.last_pose === !session.last_pose &&
      time >= this.now
    );
  }

  /** @param {ActionWindow[]} open @param {number} time */
  #addWindows(open, time) {
    const wereOpen = this.samples.at(-1)?.session.windows ?? [];
    for (const window of open) {
      const before = wereOpen.find((other) => sameWindow(other, window));
      const i = before ? this.windows.findLastIndex((span) => span.window === before) : -1;
      const start = i < 0 ? time : this.windows.splice(i, 1)[0].start;
      this.windows.push({ start, time, window });
    }
  }

  /** @param {TickReply} reply */
  #addResponses(reply) {
    for (const { region, time, stage, strength } of reply.responses ?? []) {
      const told = this.responses.get(region) ?? [];
      this.responses.set(region, told);
      told.push({ time, stage, strength, joinedLate: this.joinedLate });
    }
  }

  /** @param {TickReply} reply @param {boolean} afterLoss */
  #addFootfalls(reply, afterLoss) {
    // A lift-off may be among what was lost, so no stance is drawn on through the gap.
    if (afterLoss) for (const marks of this.feet.values()) marks.push({ time: this.now });
    for (const { foot, down, time } of reply.footfalls ?? []) this.#markFoot(foot, time, down);
  }

  /** For a stance whose footfall came before the page looked, or was lost.
   * @param {Session} session @param {number} time */
  #addFeet(session, time) {
    for (const { name, down } of session.feet ?? []) this.#markFoot(name, time, down);
  }

  /** @param {string} foot @param {number} time @param {boolean} down */
  #markFoot(foot, time, down) {
    const marks = this.feet.get(foot) ?? [];
    this.feet.set(foot, marks);
    const last = marks.at(-1);
    if (down !== last?.down) marks.push({ time: Math.max(time, last?.time ?? time), down });
  }

  /** @param {RegionState} region @param {TickReply} reply @param {number} time */
  #addStages(region, reply, time) {
    const marks = this.stages.get(region.name) ?? [];
    this.stages.set(region.name, marks);
    const ends = (reply.cycle_ends ?? []).map((end) => ({ ...end, stage: REST }));
    const events = [...(reply.responses ?? []), ...ends]
      .filter((event) => event.region === region.name)
      .sort((a, b) => a.cycle - b.cycle);
    // A response is marked when it happened, which is before it was detected. The region's state
    // comes last, for a stage that the profile does not report or whose response was lost.
    for (const event of [...events, { time, stage: region.stage }]) {
      const last = marks.at(-1);
      if (event.stage !== (last?.stage ?? REST)) {
        marks.push({ time: Math.max(event.time, last?.time ?? event.time), stage: event.stage });
      }
    }
  }
}
