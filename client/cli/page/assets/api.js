// What the page asks of `sixphase inspect`, which asks the Inspector service in turn.
/** @import {LearnedAction, Session, World} from "./messages.js" */

export const PROGRAM_GONE = "sixphase inspect does not answer; start it again";
export const SERVER_SILENT = "the server does not answer";
const GATEWAY_TIMEOUT = 504;

/**
 * Throws an Error that says what went wrong.
 * @param {string} path
 * @param {Record<string, string>} query
 */
async function get(path, query = {}) {
  const response = await fetch(`/api/${path}?${new URLSearchParams(query)}`).catch(() => {
    throw new Error(PROGRAM_GONE);
  });
  if (response.status === GATEWAY_TIMEOUT) throw new Error(SERVER_SILENT);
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
