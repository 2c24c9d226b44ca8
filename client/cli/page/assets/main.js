// Keeps the list fresh, and shows the session that the address names after its "#".
import { SERVER_SILENT, getServerAddress, listWorlds } from "./api.js";
import { connectControls } from "./controls.js";
import { byId, fill } from "./dom.js";
import { LearnedTable } from "./learned.js";
import { showLegend } from "./legend.js";
import { SessionList } from "./list.js";
import { SessionView } from "./session.js";

const REFRESH_MS = 1000;
/** How long the worlds may take before the page says that the server does not answer. */
const OVERDUE_MS = 900;
/** A long list is asked for less often, so that it takes little of a busy server's time. */
const REST_PER_WORK = 2;

const list = new SessionList();
const view = new SessionView();
const learned = new LearnedTable();
/** The address's "#" part as the page itself last set it. Any other is the user's choice. */
let ownChoice = "";

/** @param {string} text */
function isId(text) {
  return /^\d+$/.test(text) && BigInt(text) < 2n ** 64n;
}

function route() {
  const query = new URLSearchParams(location.hash.slice(1));
  const world = query.get("world");
  const character = query.get("character") ?? "";
  const key = world && isId(character) ? { world, character } : undefined;
  list.choose(key);
  view.follow(key);
  learned.choose(key?.world ?? "");
  byId("welcome").hidden = Boolean(key);
}

/** A first and only session needs no click, as when one clip is played after another. */
function chooseOnlySession() {
  if (list.sessions.length !== 1 || !view.isVacant || location.hash !== ownChoice) return;
  const { world, character } = list.sessions[0];
  ownChoice = `#${new URLSearchParams({ world, character })}`;
  location.replace(ownChoice);
}

/** @param {string} reason Empty if all is well. */
function showOutage(reason) {
  fill(byId("outage"), [reason && `No connection, still trying: ${reason}`]);
  byId("outage").hidden = !reason;
}

/** Returns the milliseconds that the lists took. */
async function refresh() {
  const wasEmpty = list.sessions.length === 0;
  const overdue = setTimeout(() => showOutage(SERVER_SILENT), OVERDUE_MS);
  try {
    const address = await getServerAddress();
    fill(byId("server"), [address]);
    fill(byId("demo"), [`sixphase play --demo --server ${address}`]);
    const worlds = await listWorlds();
    clearTimeout(overdue);
    showOutage("");
    const started = performance.now();
    await list.refresh(worlds);
    if (wasEmpty) chooseOnlySession();
    await learned.refresh();
    return performance.now() - started;
  } catch (error) {
    clearTimeout(overdue);
    list.clear();
    showOutage(/** @type {Error} */ (error).message);
    return 0;
  }
}

/** A hidden tab asks for nothing, and leaves the browser's few connections to the others. */
async function keepFresh() {
  if (document.hidden) {
    document.addEventListener("visibilitychange", keepFresh, { once: true });
    return;
  }
  const work = await refresh();
  setTimeout(keepFresh, Math.max(REFRESH_MS, REST_PER_WORK * work));
}

showLegend();
connectControls(view);
addEventListener("hashchange", route);
route();
keepFresh();
