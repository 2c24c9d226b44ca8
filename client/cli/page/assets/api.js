// What the page asks of `sixphase inspect`, which asks the Inspector service in turn.
/** @import {LearnedAction, Session, SessionKey, SessionUpdate, World} from "./messages.js" */

const PROGRAM_GONE = "sixphase inspect does not answer; start it again";
const RETRY_MS = 1000;

/**
 * Throws an Error that says what went wrong.
 * @param {string} path
 * @param {Record<string, string>} query
 */
async function get(path, query = {}) {
  const response = await fetch(`/api/${path}?${new URLSearchParams(query)}`).catch(() => {
    throw new Error(PROGRAM_GONE);
  });
  if (!response.ok) throw new Error((await response.text()).trim());
  return response.json();
}

/** @returns {Promise<string>} */
export async function getServerAddress() {
  return (await get("about")).server;
}

/** @returns {Promise<World[]>} */
export function listWorlds() {
  return get("worlds");
}

/**
 * Only what names each session, and its warnings.
 * @param {string} world Empty for all.
 * @returns {Promise<Session[]>}
 */
export function listSessions(world) {
  return get("sessions", { world });
}

/**
 * @param {string} world
 * @returns {Promise<LearnedAction[]>}
 */
export function listActions(world) {
  return get("actions", { world });
}

/**
 * @param {SessionKey} key
 * @returns {Promise<Session>}
 */
export function getSession(key) {
  return get("session", key);
}

/**
 * Follows a session, and whichever later has the same key, until the result is called.
 * @param {SessionKey} key
 * @param {(update: SessionUpdate) => void} onUpdate
 * @param {(reason: string) => void} onEnd
 */
export function watchSession(key, onUpdate, onEnd) {
  /** @type {EventSource} */
  let source;
  let retry = 0;
  /** @param {string} reason */
  const end = (reason) => {
    source.close();
    retry = setTimeout(start, RETRY_MS);
    onEnd(reason);
  };
  const start = () => {
    source = new EventSource(`/api/watch?${new URLSearchParams(key)}`);
    source.addEventListener("message", (event) => onUpdate(JSON.parse(event.data)));
    source.addEventListener("end", (event) => end(event.data));
    source.addEventListener("error", () => end("the updates have stopped"));
  };
  start();
  return () => {
    source.close();
    clearTimeout(retry);
  };
}
