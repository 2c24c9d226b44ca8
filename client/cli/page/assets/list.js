// The list of worlds and sessions. What the filter names exactly comes first, and then trouble.
/** @import {Session, SessionKey, World} from "./messages.js" */
import { listSessions } from "./api.js";
import { byId, element, fill } from "./dom.js";
import { RowList } from "./rows.js";
import { counted, describeRecording, fixed, nameOf, spoken } from "./words.js";

const MAX_ROWS = 200;
const IDLE_SECONDS = 2;

/** @param {Session} session */
function warningsOf(session) {
  return (session.warnings ?? []).map((warning) => spoken(warning.code)).join(", ");
}

/** Whether the filter gives its very id counts most, then its very name, and then its warnings.
 * @param {Session} session @param {string[]} words */
function rankOf(session, words) {
  const isNamed = session.name !== "" && session.name.toLowerCase() === words.join(" ");
  return (
    4 * Number(words.includes(session.character)) +
    2 * Number(isNamed) +
    Number(Boolean(session.warnings))
  );
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} rank The highest come first.
 * @param {(item: T) => HTMLElement} toRow
 */
function rows(items, rank, toRow) {
  const sorted = items.toSorted((a, b) => rank(b) - rank(a));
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
  #worldRows = new RowList(byId("worlds"));
  #sessionRows = new RowList(byId("sessions"));

  constructor() {
    this.#filter.addEventListener("input", () => this.#show());
    this.#filter.addEventListener("keydown", (event) => {
      if (event.key === "Enter") this.#sessionRows.first?.click();
      else if (event.key === "ArrowDown") this.#sessionRows.first?.focus();
      else return;
      event.preventDefault();
    });
    byId("worlds").addEventListener("click", (event) => {
      const row = /** @type {Element} */ (event.target).closest("button");
      if (!row) return;
      this.#world = row.value === this.#world ? "" : row.value;
      this.#show();
    });
  }

  /** @param {World[]} worlds */
  async refresh(worlds) {
    if (!worlds.some((world) => world.name === this.#world)) this.#world = "";
    this.#sessions = await listSessions(this.#world);
    this.#worlds = worlds;
    this.#show();
  }

  clear() {
    this.#worlds = [];
    this.#sessions = [];
    this.#show();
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
    const words = this.#filter.value.toLowerCase().trim().split(/\s+/);
    const sessions = this.#matchingSessions(words);
    const troubled = sessions.filter((session) => session.warnings).length;
    const tally = sessions.length < total ? `${sessions.length} of ${total}` : `${sessions.length}`;
    const worldRows = rows(
      this.#worlds,
      (world) => Number(Boolean(world.last_refusal || world.recording?.ended)),
      (world) => this.#worldRow(world),
    );
    this.#worldRows.show(worldRows.length > 0 ? worldRows : [element("p", {}, "None")]);
    fill(byId("tally"), [troubled > 0 ? `${tally}, ${troubled} with warnings` : tally]);
    this.#sessionRows.show(
      rows(
        sessions,
        (session) => rankOf(session, words),
        (session) => this.#sessionRow(session),
      ),
    );
  }

  /** @param {string[]} words */
  #matchingSessions(words) {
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
    const { recording, last_refusal: refusal } = world;
    if (recording && !recording.ended) facts.push("recording");
    const alerts = [refusal?.message, recording?.ended && describeRecording(recording)];
    return element(
      "button",
      { class: "row", value: world.name, "aria-current": `${world.name === this.#world}` },
      element("strong", {}, world.name),
      element("span", { class: "faint" }, facts.join(" · ")),
      ...alerts.flatMap((text) => (text ? [element("span", { class: "alert" }, `⚠ ${text}`)] : [])),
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
