// A list that is one stop for Tab, is walked with the arrows, and keeps the focus as it changes.
import { fill } from "./dom.js";

/** A row is a link or a button. Anything else in a list is a note. @param {Element} row */
function keyOf(row) {
  return row.getAttribute("href") ?? row.getAttribute("value");
}

/** @param {HTMLElement} row @param {HTMLElement} wanted */
function update(row, wanted) {
  for (const { name, value } of wanted.attributes) row.setAttribute(name, value);
  fill(row, [...wanted.childNodes]);
  return row;
}

export class RowList {
  #parent;

  /** @param {HTMLElement} parent */
  constructor(parent) {
    this.#parent = parent;
    parent.addEventListener("keydown", (event) => this.#walk(event));
    parent.addEventListener("focusin", () => this.#placeTabStop());
  }

  get first() {
    return this.#rows.at(0);
  }

  /** A row that is there already stays the same element. @param {HTMLElement[]} wanted */
  show(wanted) {
    const place = this.#focusedPlace;
    const focused = this.#rows[place];
    const present = new Map(this.#rows.map((row) => [keyOf(row), row]));
    const rows = wanted.map((row) => {
      const same = present.get(keyOf(row));
      return same ? update(same, row) : row;
    });
    const kept = new Set(/** @type {Element[]} */ (rows));
    for (const child of [...this.#parent.children]) if (!kept.has(child)) child.remove();
    rows.forEach((row, i) => {
      const there = this.#parent.children.item(i);
      if (there !== row) this.#parent.insertBefore(row, there);
    });
    // A row loses the focus when it moves, and hands it to a neighbour when it goes.
    if (focused && focused !== document.activeElement) {
      const heir = focused.isConnected ? focused : (this.#rows[place] ?? this.#rows.at(-1));
      heir?.focus({ preventScroll: true });
    }
    this.#placeTabStop();
  }

  /** @returns {HTMLElement[]} */
  get #rows() {
    return [.../** @type {NodeListOf<HTMLElement>} */ (this.#parent.querySelectorAll(".row"))];
  }

  get #focusedPlace() {
    return this.#rows.findIndex((row) => row === document.activeElement);
  }

  #placeTabStop() {
    const rows = this.#rows;
    const stop =
      rows[this.#focusedPlace] ?? rows.find((row) => row.ariaCurrent === "true") ?? rows[0];
    for (const row of rows) row.tabIndex = row === stop ? 0 : -1;
  }

  /** @param {KeyboardEvent} event */
  #walk(event) {
    const rows = this.#rows;
    const place = this.#focusedPlace;
    const next = { ArrowUp: place - 1, ArrowDown: place + 1, Home: 0, End: rows.length - 1 }[
      event.key
    ];
    if (next === undefined) return;
    event.preventDefault();
    rows[next]?.focus();
  }
}
