// The view of one session: it follows the updates, and draws at most once a frame.
/** @import {Session, SessionKey, SessionUpdate} from "./messages.js" */
import { getSession, watchSession } from "./api.js";
import { byId, element, fill } from "./dom.js";
import { showFacts, showNoFacts } from "./facts.js";
import { History } from "./history.js";
import { DOWN, FORETOLD, HIT, PLANTED, STAGE_COLOURS } from "./paint.js";
import { drawPose } from "./pose.js";
import { drawTimeline } from "./timeline.js";
import { spoken } from "./words.js";

const QUIET_MS = 1000;

/** What is known of the session with one key. */
class Watch {
  history = new History();
  /** @type {Session | undefined} */
  session;
  lost = 0;
  /** Why no updates come, or "". */
  ended = "";
  #afterLoss = false;
  #started = performance.now();
  #heard = performance.now();

  /** @param {SessionKey} key @param {() => void} onChange */
  constructor(key, onChange) {
    this.key = key;
    this.onChange = onChange;
    const unwatch = watchSession(
      key,
      (update) => this.#update(update),
      (reason) => this.#end(reason),
    );
    const timer = setInterval(() => this.#askIfQuiet(), QUIET_MS);
    this.stop = () => {
      unwatch();
      clearInterval(timer);
    };
  }

  get isQuiet() {
    return performance.now() - this.#heard > QUIET_MS;
  }

  /** @param {SessionUpdate} update */
  #update(update) {
    this.#heard = performance.now();
    this.lost += Number(update.dropped);
    this.#afterLoss ||= update.dropped !== "0";
    if (update.session) {
      if (this.ended) this.history = new History();
      this.history.add(update, this.#afterLoss, (this.#heard - this.#started) / 1000);
      this.session = update.session;
      this.#afterLoss = false;
      this.ended = "";
    }
    this.onChange();
  }

  /** @param {string} reason */
  #end(reason) {
    // Each retry fails too, but the first reason is the one that tells.
    this.ended ||= reason;
    this.onChange();
  }

  /** A character that no tick names sends no updates, but it does gain warnings. */
  async #askIfQuiet() {
    if (this.ended || !this.isQuiet) return;
    const session = await getSession(this.key).catch(() => undefined);
    if (session && this.isQuiet) this.session = session;
    this.onChange();
  }
}

function showLegend() {
  const colours = {
    "hit window": HIT,
    ...STAGE_COLOURS,
    forecast: FORETOLD,
    "foot down": DOWN,
    planted: PLANTED,
  };
  const keys = Object.entries(colours).map(([name, colour = ""]) => {
    const key = element("span", {}, spoken(name));
    key.style.borderColor = colour;
    return key;
  });
  const hint = "Lines are speeds. Point at a moment to see its pose.";
  fill(byId("legend"), [...keys, element("small", { class: "faint" }, hint)]);
}

export class SessionView {
  /** @type {Watch | undefined} */
  #watch;
  /** What is shown while paused. @type {History | undefined} */
  #paused;
  /** @type {number | undefined} */
  #pointer;
  #drawIsDue = false;
  #pose = /** @type {HTMLCanvasElement} */ (byId("pose"));
  #timeline = /** @type {HTMLCanvasElement} */ (byId("timeline"));
  #span = /** @type {HTMLSelectElement} */ (byId("span"));

  constructor() {
    showLegend();
    this.#timeline.addEventListener("pointermove", (event) => this.#point(event.offsetX));
    this.#timeline.addEventListener("pointerleave", () => this.#point(undefined));
    this.#span.addEventListener("change", () => this.#drawSoon());
    byId("pause").addEventListener("click", () => this.#togglePause());
    addEventListener("resize", () => this.#drawSoon());
    addEventListener("keydown", (event) => {
      if (
        event.key !== " " ||
        /** @type {Element} */ (event.target).matches("input, button, select")
      )
        return;
      event.preventDefault();
      this.#togglePause();
    });
  }

  /** Whether it shows nothing that is live or paused. */
  get isVacant() {
    return !this.#watch || (Boolean(this.#watch.ended) && !this.#paused);
  }

  /** @param {SessionKey | undefined} key */
  follow(key) {
    this.#watch?.stop();
    this.#watch = key && new Watch(key, () => this.#drawSoon());
    this.#paused = undefined;
    byId("session").hidden = !key;
    this.#drawSoon();
  }

  /** @param {number | undefined} x */
  #point(x) {
    this.#pointer = x;
    this.#drawSoon();
  }

  #togglePause() {
    this.#paused = this.#paused ? undefined : this.#watch?.history.frozen();
    this.#drawSoon();
  }

  #drawSoon() {
    if (this.#drawIsDue) return;
    this.#drawIsDue = true;
    requestAnimationFrame(() => {
      this.#drawIsDue = false;
      if (this.#watch) this.#draw(this.#watch);
    });
  }

  /** @param {Watch} watch */
  #draw(watch) {
    const history = this.#paused ?? watch.history;
    const time = drawTimeline(this.#timeline, history, Number(this.#span.value), this.#pointer);
    drawPose(this.#pose, history, time);
    const session = this.#paused?.samples.at(-1)?.session ?? watch.session;
    if (session) showFacts(session, watch.lost);
    else showNoFacts(watch.key);
    const trouble = watch.ended
      ? `Not live: ${watch.ended}`
      : watch.isQuiet && "No tick names this character";
    byId("state").className = trouble ? "alert" : "faint";
    fill(byId("state"), [trouble || (this.#paused ? "Paused" : "Live")]);
    fill(byId("pause"), [this.#paused ? "Resume" : "Pause"]);
  }
}
