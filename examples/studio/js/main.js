// The studio's parts, and how they are joined:
//
//   library/  the C ABI of the WebAssembly module
//   look/     the two styles, as text, as a link and as code
//   scene/    the live picture, and the pointer and the keys on it
//   panel/    the controls

import { byId } from "./dom.js";
import { PV_VIGNETTE_DEFAULT_OPACITY } from "./generated/abi.js";
import { compileLibrary, LibraryError, Renderer } from "./library/renderer.js";
import { Look } from "./look/look.js";
import { addStyleControls, connectHints, makeControl } from "./panel/controls.js";
import { connectPictures } from "./panel/pictures.js";
import { addPresets } from "./panel/presets.js";
import { connectScenery } from "./panel/scenery.js";
import { connectSharing } from "./panel/share.js";
import { connectTabs } from "./panel/tabs.js";
import { connectInput } from "./scene/input.js";
import { Stage } from "./scene/stage.js";

/** The opacity is a setting beside the vignette's style, so the table of fields does not have it. */
function addOpacityControl(container, look) {
  const usual = PV_VIGNETTE_DEFAULT_OPACITY * 100;
  const field = { key: "opacity", kind: "count", min: 0, max: 100, help: "The shade at its darkest, in percent." };
  const set = (text) => {
    const percent = Number(text.replace(/%\s*$/, ""));
    if (!text.trim() || Number.isNaN(percent)) throw new LibraryError("opacity must be a number from 0 to 100");
    look.percent = percent;
  };
  const { element, show } = makeControl("opacity", field, { set, reset: () => set(String(usual)) });
  container.append(element);
  look.addEventListener("change", () => show(String(look.percent), look.percent !== usual));
}

async function start() {
  const library = await compileLibrary();
  const renderer = await Renderer.create(library);
  const look = new Look(renderer);
  const stage = new Stage(byId("canvas"), renderer, look);

  connectTabs();
  addPresets(byId("presets"), look.puddle, library);
  addStyleControls(byId("panel-puddle"), look.puddle);
  addOpacityControl(byId("opacity-section"), look);
  addStyleControls(byId("panel-vignette"), look.vignette);
  connectHints(byId("panel"), byId("hint"));
  connectScenery(stage);
  connectPictures(stage);
  connectSharing(look);
  connectInput(stage);
  stage.start();
  return stage;
}

byId("notice").addEventListener("click", ({ target }) => target.replaceChildren());

/** For the tests and the browser's console. */
export const stage = await start().catch((error) => {
  byId("notice").textContent = `The studio could not start: ${error.message}`;
  throw error;
});
byId("notice").textContent = "";
