// The table of what a world has learned.
/** @import {Action, LearnedAction} from "./messages.js" */
import { listActions } from "./api.js";
import { byId, element, fill } from "./dom.js";
import { counted, fixed, milliseconds } from "./words.js";

const MAX_ROWS = 200;

/** @param {Action} action */
function hitsOf({ hits, no_attack: noAttack }) {
  if (!hits) return [noAttack ? "no attack" : "none yet"];
  return hits.map(({ region, open, close }) =>
    element(
      "span",
      {},
      `${region} `,
      element("strong", {}, `${fixed(open, 3)} to ${fixed(close, 3)}`),
    ),
  );
}

/** @param {LearnedAction} learned */
export function rowOf({ profile, action, plays, spread }) {
  const strikes = (action.strikes ?? []).map(({ region, start, peak, end }) =>
    element(
      "span",
      {},
      `${region} `,
      element("strong", {}, fixed(peak, 3)),
      ` (${fixed(start, 3)} to ${fixed(end, 3)})`,
    ),
  );
  const texts = [action.context, profile, plays, milliseconds(spread)];
  return element(
    "tr",
    {},
    ...texts.map((text) => element("td", {}, text)),
    element("td", {}, ...hitsOf(action)),
    element("td", {}, ...(strikes.length > 0 ? strikes : ["none"])),
  );
}

export class LearnedTable {
  #world = "";

  /** @param {string} world Empty for none. */
  choose(world) {
    if (world === this.#world) return;
    this.#world = world;
    this.#show([]);
  }

  /** What a world had learned stays in view after it has gone, as its sessions' past does. */
  async refresh() {
    const world = this.#world;
    const actions = world && (await listActions(world).catch(() => undefined));
    if (actions && world === this.#world) this.#show(actions);
  }

  /** @param {LearnedAction[]} actions */
  #show(actions) {
    const cut = actions.length > MAX_ROWS ? `; here are the last ${MAX_ROWS}` : "";
    byId("learned").hidden = actions.length === 0;
    fill(byId("learned-tally"), [
      `This world has learned ${counted(actions.length, "action")}${cut}`,
    ]);
    fill(byId("learned-rows"), actions.slice(-MAX_ROWS).map(rowOf));
  }
}
