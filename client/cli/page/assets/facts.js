// What is said of a session in words: its name, warnings and counters.
/** @import {Session} from "./messages.js" */
/** @import {Slide} from "./slide.js" */
import { byId, element, fill } from "./dom.js";
import { explainRates, explainSlide } from "./slide.js";
import { describeFoot } from "./soles.js";
import { counted, describeRecording, fixed, nameOf, spoken } from "./words.js";

/** Each is a term and its text. One with no text is left out.
 * @param {Session} session @param {Slide | undefined} slide @param {number} lost */
function factsOf(session, slide, lost) {
  const { counters = {}, last_refusal: refusal, last_play_rate: rate, recording } = session;
  /** @param {string} name */
  const count = (name) => BigInt(counters[name] ?? 0).toLocaleString("en");
  return [
    ["Last refusal", refusal && `${spoken(refusal.code)}: ${refusal.message}`],
    ["Lost updates", lost > 0 && `${lost}: this page fell behind, not the game`],
    ["Slide", explainSlide(slide, session)],
    ["Play rate", explainRates(session)],
    ["Snapshots", `${count("snapshots")} accepted, ${count("analyses")} analyzed`],
    ["Refusals", count("refusals")],
    ["Responses", `${count("responses")} in ${counted(counters.cycles ?? 0, "cycle")}`],
    ["Boundaries", count("boundaries")],
    ["Waiting", session.queued_boundaries?.map((boundary) => spoken(boundary.kind)).join(", ")],
    [
      "Rates asked",
      `${count("play_rates")}${rate ? `, by the ${spoken(rate.source).replace("als", "ALS")} formula` : ""}`,
    ],
    ["Feet", session.feet?.map((foot) => `${foot.name} ${describeFoot(foot)[0]}`).join(", ")],
    [
      "Ground speed",
      rate?.ground_speed &&
        `${fixed(rate.ground_speed, 1)} units/s, confidence ${fixed(rate.confidence)}`,
    ],
    [
      "Height",
      `${fixed(session.height, 1)} units of ${Number(session.meters_per_unit.toPrecision(3))} m`,
    ],
    ["World", recording && describeRecording(recording)],
    ["Recorded in", recording?.file],
    ["Pose source", session.pose_source_bound ? "bound" : "not bound"],
    ["Preview", session.preview && "snapshots wait for Advance"],
    ["Required bones", session.required_bones?.join(", ") ?? "none"],
  ];
}

/**
 * @param {Session} session
 * @param {Slide | undefined} slide
 * @param {number} lost How many of its updates.
 */
export function showFacts(session, slide, lost) {
  fill(byId("name"), [nameOf(session)]);
  fill(byId("identity"), [
    `world ${session.world} · character ${session.character} · profile ${session.profile}`,
  ]);
  fill(
    byId("warnings"),
    (session.warnings ?? []).map(({ code, message }) =>
      element("p", { class: "warning" }, element("strong", {}, `⚠ ${spoken(code)}`), message),
    ),
  );
  fill(
    byId("facts"),
    factsOf(session, slide, lost).flatMap(([term, text]) =>
      text ? [element("dt", {}, `${term}`), element("dd", {}, `${text}`)] : [],
    ),
  );
}

/** For a session of which only the key is known. @param {import("./messages.js").SessionKey} key */
export function showNoFacts(key) {
  fill(byId("name"), [`Character ${key.character}`]);
  fill(byId("identity"), [`world ${key.world}`]);
  fill(byId("warnings"), []);
  fill(byId("facts"), []);
}
