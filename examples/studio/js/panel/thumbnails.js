// A worker that is sent the compiled library, and sends back a small picture of each preset.

import { STYLES } from "../generated/styles.js";
import { Renderer } from "../library/renderer.js";

const GROUND = [34, 31, 44, 255];
const MEMBERS = [
  { x: -18, y: 6, radius: 62, color_seed: 1 },
  { x: 48, y: -28, radius: 38, color_seed: 2 },
];

addEventListener("message", async ({ data: library }) => {
  const renderer = await Renderer.create(library);
  for (const { name } of STYLES.puddle.presets) {
    renderer.setStyle("puddle", name);
    const isCoarse = new URLSearchParams(renderer.normalize("puddle", name)).has("pixelated");
    const [side, view] = isCoarse ? [36, { zoom: 0.18 }] : [120, { pixel_ratio: 0.6 }];
    const ground = new ImageData(side, side);
    for (let at = 0; at < ground.data.length; at += 4) ground.data.set(GROUND, at);
    const { image } = renderer.draw(ground, { groups: [{ members: MEMBERS }], time: 30, ...view });
    // The copy leaves the module's whole memory out of the message.
    postMessage({ name, isCoarse, image: new ImageData(image.data.slice(), side) });
  }
  close();
});
