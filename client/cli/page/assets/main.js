// Keeps the list fresh, and shows the session that the address names after its "#".
import { getServerAddress } from "./api.js";
import { byId, fill } from "./dom.js";
import { LearnedTable } from "./learned.js";
import { SessionList } from "./list.js";
import { SessionView } from "./session.js";

const REFRESH_MS = 1000;
/** A long list is asked for less often, so that it takes little of a busy server's time. */
const REST_PER_WORK = 2;

const list = new SessionList();
const view = new SessionView();
const learned = new LearnedTable();

function route() {
  const query = new URLSearchParams(location.hash.slice(1));
  const world = query.get("world");
  const character = query.get("character");
  const key = world && character ? { world, character } : undefined;
  list.choose(key);
  view.follow(key);
  learned.choose(key?.world ?? "");
  byId("welcome").hidden = Boolean(key);
}

async function refresh() {
  const started = performance.now();
  const wasEmpty = list.sessions.length === 0;
  let outage = "";
  try {
    const address = await getServerAddress();
    fill(byId("server"), [address]);
    fill(byId("demo"), [`sixphase play --demo --server ${address}`]);
    await list.refresh();
    await learned.refresh();
  } catch (error) {
    outage = `No connection, still trying: ${/** @type {Error} */ (error).message}`;
  }
  fill(byId("outage"), [outage]);
  byId("outage").hidden = !outage;
  // A first and only session needs no click, as when one clip is played after another.
  if (wasEmpty && list.sessions.length === 1 && view.isVacant) {
    const { world, character } = list.sessions[0];
    location.replace(`#${new URLSearchParams({ world, character })}`);
  }
  const rest = outage ? 0 : REST_PER_WORK * (performance.now() - started);
  setTimeout(refresh, Math.max(REFRESH_MS, rest));
}

addEventListener("hashchange", route);
route();
refresh();
