// The socket on which `sixphase inspect` relays a session. It is opened again whenever it ends.
/** @import {Relayed, SessionKey} from "./messages.js" */
import { PROGRAM_GONE, SERVER_SILENT } from "./api.js";

/**
 * @typedef {object} Listener
 * @property {() => void} onOpen What comes next does not follow from what came before.
 * @property {(message: Exclude<Relayed, {end: string}>) => void} onMessage
 * @property {(reason: string) => void} onTrouble It holds until the next call of either.
 */

const GONE = "this character is gone";
const RETRY_MS = 1000;
/** A server that is well is heard from twice a second. */
const SILENCE_MS = 1500;

/** A server has room for only so many watchers. A tab that finds none asks the hidden ones to
 * go. */
const tabs = new BroadcastChannel("make room");

export class Feed {
  /** @type {WebSocket | undefined} */
  #socket;
  /** Runs out when the socket has been silent for too long, or should be opened again. */
  #timer = 0;
  #hasMadeRoom = false;
  #listening = new AbortController();
  #key;
  #listener;

  /** It follows whichever session has that key.
   * @param {SessionKey} key @param {Listener} listener */
  constructor(key, listener) {
    this.#key = key;
    this.#listener = listener;
    const { signal } = this.#listening;
    tabs.addEventListener("message", () => this.#makeRoom(), { signal });
    document.addEventListener("visibilitychange", () => this.#hasMadeRoom && this.#open(), {
      signal,
    });
    this.#open();
  }

  stop() {
    this.#listening.abort();
    this.#close();
  }

  #open() {
    const address = new URL(`/api/watch?${new URLSearchParams(this.#key)}`, location.href);
    address.protocol = address.protocol.replace("http", "ws");
    this.#hasMadeRoom = false;
    this.#socket = new WebSocket(address);
    this.#socket.onopen = () => this.#listener.onOpen();
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = () => this.#retry(PROGRAM_GONE);
    this.#expectMessage();
  }

  #close() {
    clearTimeout(this.#timer);
    if (this.#socket) this.#socket.onclose = null;
    this.#socket?.close();
  }

  #expectMessage() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#listener.onTrouble(SERVER_SILENT), SILENCE_MS);
  }

  /** @param {Relayed} message */
  #receive(message) {
    if ("end" in message) {
      const { end, reason } = message;
      if (end === "full" && !document.hidden) tabs.postMessage("");
      this.#retry({ gone: GONE, silent: SERVER_SILENT, full: reason, failed: reason }[end]);
    } else {
      this.#expectMessage();
      this.#listener.onMessage(message);
    }
  }

  /** @param {string} reason */
  #retry(reason) {
    this.#close();
    this.#timer = setTimeout(() => this.#open(), RETRY_MS);
    this.#listener.onTrouble(reason);
  }

  #makeRoom() {
    if (!document.hidden) return;
    this.#close();
    this.#hasMadeRoom = true;
    this.#listener.onTrouble("this tab made room for another while it was hidden");
  }
}
