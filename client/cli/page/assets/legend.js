// The key to the timeline's colours.
import { byId, element, fill } from "./dom.js";
import { DOWN, FORETOLD, HIT, PLANTED, STAGE_COLOURS } from "./paint.js";
import { spoken } from "./words.js";

export function showLegend() {
  const colours = {
    "hit window": HIT,
    ...STAGE_COLOURS,
    forecast: FORETOLD,
    "foot down": DOWN,
    planted: PLANTED,
  };
  const keys = Object.entries(colours).map(([name, colour = ""]) => {
    const key = element("span", {}, spoken(name));
    key.style.borderColor = colour;
    return key;
  });
  fill(byId("legend"), keys);
}
