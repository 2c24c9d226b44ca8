// The view of one session: it follows the updates, and draws at most once a frame.
/** @import {SessionKey} from "./messages.js" */
/** @import {Drawn} from "./timeline.js" */
import { byId, fill } from "./dom.js";
import { showFacts, showNoFacts } from "./facts.js";
import { History } from "./history.js";
import { drawPose } from "./pose.js";
import { drawTimeline } from "./timeline.js";
import { Viewport } from "./viewport.js";
import { Watch } from "./watch.js";
import { seconds } from "./words.js";

/** Tabs are narrow, so what tells them apart comes first. @param {Watch | undefined} watch */
function titleOf(watch) {
  if (!watch) return "Sixphase";
  const { character, world } = watch.key;
  const name = watch.session?.name;
  return `${name ? `${name} (${character})` : `Character ${character}`} · ${world} · Sixphase`;
}

/** @param {Drawn} drawn */
function describeMoment({ time, moments }) {
  const events = moments.map(({ lane, text }) => `${lane}: ${text}`);
  return [`At ${seconds(time)}`, ...events].join(" · ");
}

export class SessionView {
  viewport = new Viewport();
  /** The timeline as it was last drawn. @type {Drawn | undefined} */
  drawn;
  /** @type {Watch | undefined} */
  #watch;
  /** What is shown while paused. @type {History | undefined} */
  #paused;
  #drawIsDue = false;
  #pose = /** @type {HTMLCanvasElement} */ (byId("pose"));
  #timeline = /** @type {HTMLCanvasElement} */ (byId("timeline"));
  #span = /** @type {HTMLSelectElement} */ (byId("span"));

  /** Whether it shows nothing that is live or paused. */
  get isVacant() {
    return !this.#watch || (Boolean(this.#watch.trouble) && !this.#paused);
  }

  get isPaused() {
    return Boolean(this.#paused);
  }

  /** The one that is shown. */
  get history() {
    return this.#paused ?? this.#watch?.history ?? new History();
  }

  /** @param {SessionKey | undefined} key */
  follow(key) {
    this.#watch?.stop();
    this.#watch = key && new Watch(key, () => this.drawSoon());
    this.#resume();
    this.viewport.lane = undefined;
    byId("session").hidden = !key;
    this.drawSoon();
  }

  /** Returns the history that now holds still. */
  pause() {
    this.#paused ??= this.history.frozen();
    return this.#paused;
  }

  togglePause() {
    if (this.#paused) this.#resume();
    else this.pause();
    this.drawSoon();
  }

  /** @param {string | undefined} title */
  chooseLane(title) {
    this.viewport.lane = title;
    this.#markLane();
    byId("lane").scrollIntoView({ block: "nearest" });
  }

  drawSoon() {
    // A hidden tab gets no frames, but its title shows.
    this.#showState();
    if (this.#drawIsDue) return;
    this.#drawIsDue = true;
    requestAnimationFrame(() => {
      this.#drawIsDue = false;
      if (this.#watch) this.#draw(this.#watch);
    });
  }

  #resume() {
    this.#paused = undefined;
    this.viewport.followPresent();
  }

  #showState() {
    const watch = this.#watch;
    const title = titleOf(watch);
    if (document.title !== title) document.title = title;
    const trouble = watch?.trouble
      ? `Not live: ${watch.trouble}`
      : watch?.isQuiet && "No tick names this character";
    byId("state").className = trouble ? "alert" : "faint";
    fill(byId("state"), [
      trouble || (this.#paused ? "Paused" : watch?.session ? "Live" : "Connecting"),
    ]);
    fill(byId("pause"), [this.#paused ? "Resume" : "Pause"]);
  }

  #markLane() {
    const row = this.drawn?.rows.find(({ lane }) => lane.title === this.viewport.lane);
    const marker = byId("lane");
    marker.hidden = !row;
    if (row) Object.assign(marker.style, { top: `${row.top}px`, height: `${row.lane.height}px` });
  }

  /** @param {Watch} watch */
  #draw(watch) {
    const { history, viewport } = this;
    this.drawn = drawTimeline(this.#timeline, history, viewport);
    drawPose(this.#pose, history, this.drawn.time);
    this.#markLane();
    if (this.#span.value !== `${viewport.seconds}`) this.#span.value = `${viewport.seconds}`;
    const isPointing = viewport.pointer || viewport.cursor !== undefined;
    fill(byId("moment"), [isPointing ? describeMoment(this.drawn) : ""]);
    const last = history.samples.at(-1);
    const session = (this.#paused && last?.session) ?? watch.session;
    if (session) showFacts(session, last?.slide, watch.lost);
    else showNoFacts(watch.key);
  }
}
