// The Scene tab and the frame's cost: all that is not part of a style.

import { byId } from "../dom.js";
import { channels } from "../look/color.js";

export function connectScenery(stage) {
  const follow = (id, apply) => byId(id).addEventListener("input", ({ target }) => apply(target));
  follow("grounds", ({ value }) => {
    stage.ground.kind = value;
  });
  follow("ground-color", ({ value }) => {
    stage.ground.color = value;
    byId("ground-plain").click();
  });
  follow("warp", ({ value }) => {
    stage.smoothWarp = value === "smooth";
  });
  follow("void-color", ({ value }) => {
    stage.voidColor = channels(value);
  });
  follow("y-scale", ({ value }) => {
    stage.camera.yScale = Number(value);
  });
  follow("resolution", ({ value }) => {
    stage.resolution = value;
  });

  const showCost = () => {
    const { milliseconds, canvas } = stage;
    if (!milliseconds.length) return;
    const median = [...milliseconds].sort((a, b) => a - b)[milliseconds.length >> 1];
    byId("cost").textContent = `${median.toFixed(1)} ms a frame at ${canvas.width} × ${canvas.height}`;
  };
  // Any oftener, and it could not be read.
  setInterval(showCost, 500);
}
