// What is known of the session with one key, and whether that is still being added to.
/** @import {Session, SessionKey, SessionUpdate, Verdict} from "./messages.js" */
import { Feed } from "./feed.js";
import { History } from "./history.js";

/** A character is quiet once this many reports in a row have found it so. */
const QUIET_REPORTS = 2;

export class Watch {
  history = new History();
  /** @type {Session | undefined} */
  session;
  /** How many updates. */
  lost = 0;
  /** Why nothing comes now, or "". */
  trouble = "";
  #afterLoss = false;
  #startsAnew = false;
  #quietReports = 0;
  #started = performance.now();
  #feed;

  /** @param {SessionKey} key @param {() => void} onChange */
  constructor(key, onChange) {
    this.key = key;
    this.#feed = new Feed(key, {
      onOpen: () => {
        this.#startsAnew = true;
      },
      onMessage: (message) => {
        this.trouble = "";
        this.#quietReports = "quiet" in message ? this.#quietReports + 1 : 0;
        if ("quiet" in message) this.session = message.quiet;
        else this.#update(message.update, message.verdicts);
        onChange();
      },
      onTrouble: (reason) => {
        this.trouble = reason;
        onChange();
      },
    });
  }

  stop() {
    this.#feed.stop();
  }

  /** Whether no tick names it. */
  get isQuiet() {
    return this.#quietReports >= QUIET_REPORTS;
  }

  /** @param {SessionUpdate} update @param {Verdict[]} verdicts */
  #update(update, verdicts) {
    this.lost += Number(update.dropped);
    this.#afterLoss ||= update.dropped !== "0";
    if (!update.session) return;
    if (this.#startsAnew) this.history = new History();
    this.history.add(update, this.#afterLoss, (performance.now() - this.#started) / 1000, verdicts);
    this.session = update.session;
    this.#afterLoss = false;
    this.#startsAnew = false;
  }
}
