// The list of worlds and sessions. Those with warnings come first.
/** @import {Session, SessionKey, World} from "./messages.js" */
import { listSessions, listWorlds } from "./api.js";
import { byId, element, fill } from "./dom.js";
import { counted, fixed, nameOf, spoken } from "./words.js";

const MAX_ROWS = 200;
const IDLE_SECONDS = 2;

/** @param {Session} session */
function warningsOf(session) {
  return (session.warnings ?? []).map((warning) => spoken(warning.code)).join(", ");
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => unknown} isTroubled
 * @param {(item: T) => HTMLElement} toRow
 */
function rows(items, isTroubled, toRow) {
  const sorted = items.toSorted((a, b) => Number(!isTroubled(a)) - Number(!isTroubled(b)));
  const shown = sorted.slice(0, MAX_ROWS).map(toRow);
  if (items.length > MAX_ROWS) {
    const more = `and ${items.length - MAX_ROWS} more: type in the filter to find them`;
    shown.push(element("p", { class: "faint" }, more));
  }
  return shown;
}

export class SessionList {
  /** @type {World[]} */
  #worlds = [];
  /** @type {Session[]} */
  #sessions = [];
  /** @type {SessionKey | undefined} */
  #chosen;
  /** The only one whose sessions are listed, or "" for all. */
  #world = "";
  #filter = /** @type {HTMLInputElement} */ (byId("filter"));

  constructor() {
    this.#filter.addEventListener("input", () => this.#show());
    byId("worlds").addEventListener("click", (event) => {
      const row = /** @type {Element} */ (event.target).closest("button");
      if (!row) return;
      this.#world = row.value === this.#world ? "" : row.value;
      this.#show();
    });
  }

  /** If this throws, the list is empty. */
  async refresh() {
    try {
      this.#worlds = await listWorlds();
      if (!this.#worlds.some((world) => world.name === this.#world)) this.#world = "";
      this.#sessions = await listSessions(this.#world);
    } catch (error) {
      this.#worlds = [];
      this.#sessions = [];
      throw error;
    } finally {
      this.#show();
    }
  }

  /** As of the last refresh, whatever the filter. */
  get sessions() {
    return this.#sessions;
  }

  /** @param {SessionKey | undefined} key */
  choose(key) {
    this.#chosen = key;
    this.#show();
  }

  #show() {
    const worlds = this.#worlds.filter((world) => !this.#world || world.name === this.#world);
    const total = worlds.reduce((sum, world) => sum + world.session_count, 0);
    const sessions = this.#matchingSessions();
    const troubled = sessions.filter((session) => session.warnings).length;
    const tally = sessions.length < total ? `${sessions.length} of ${total}` : `${sessions.length}`;
    const worldRows = rows(
      this.#worlds,
      (world) => world.last_refusal,
      (world) => this.#worldRow(world),
    );
    fill(byId("worlds"), worldRows.length > 0 ? worldRows : ["None"]);
    fill(byId("tally"), [troubled > 0 ? `${tally}, ${troubled} with warnings` : tally]);
    fill(
      byId("sessions"),
      rows(
        sessions,
        (session) => session.warnings,
        (session) => this.#sessionRow(session),
      ),
    );
  }

  #matchingSessions() {
    const words = this.#filter.value.toLowerCase().split(/\s+/);
    return this.#sessions.filter((session) => {
      if (this.#world && session.world !== this.#world) return false;
      const parts = [session.name, session.character, session.world, session.profile];
      const text = `${parts.join(" ")} ${warningsOf(session)}`.toLowerCase();
      return words.every((word) => text.includes(word));
    });
  }

  /** @param {World} world */
  #worldRow(world) {
    const facts = [counted(world.session_count, "session")];
    if (world.refusals !== "0") facts.push(counted(world.refusals, "refusal"));
    if (world.idle_seconds > IDLE_SECONDS)
      facts.push(`no tick for ${fixed(world.idle_seconds, 0)} s`);
    return element(
      "button",
      { class: "row", value: world.name, "aria-current": `${world.name === this.#world}` },
      element("strong", {}, world.name),
      element("span", { class: "faint" }, facts.join(" · ")),
      element(
        "span",
        { class: "alert" },
        world.last_refusal ? `⚠ ${world.last_refusal.message}` : "",
      ),
    );
  }

  /** @param {Session} session */
  #sessionRow(session) {
    const { world, character } = session;
    const chosen = world === this.#chosen?.world && character === this.#chosen.character;
    return element(
      "a",
      {
        class: "row",
        href: `#${new URLSearchParams({ world, character })}`,
        "aria-current": `${chosen}`,
      },
      element("strong", {}, nameOf(session)),
      element("span", { class: "faint" }, `${world} · ${character} · ${session.profile}`),
      element("span", { class: "alert" }, session.warnings ? `⚠ ${warningsOf(session)}` : ""),
    );
  }
}
