import { clone, title } from "../dom.js";
import { STYLES } from "../generated/styles.js";

/** A button for each preset of the puddles, with its picture. */
export function addPresets(container, style, library) {
  const buttons = new Map();
  for (const { name, help } of STYLES.puddle.presets) {
    const button = container.appendChild(clone("preset"));
    button.querySelector("span").textContent = title(name);
    button.dataset.hint = help;
    button.addEventListener("click", () => style.load(name));
    buttons.set(name, button);
  }
  const update = () => {
    for (const [name, button] of buttons) {
      button.ariaPressed = name === style.preset;
      button.classList.toggle("edited", name === style.preset && style.edited.length > 0);
    }
  };
  style.addEventListener("change", update);
  update();

  // Each picture needs a nebula of its own, and building them all here would hold up the stage.
  const worker = new Worker(new URL("thumbnails.js", import.meta.url), { type: "module" });
  worker.addEventListener("message", ({ data: { name, isCoarse, image } }) => {
    const canvas = buttons.get(name).querySelector("canvas");
    Object.assign(canvas, { width: image.width, height: image.height });
    canvas.classList.toggle("coarse", isCoarse);
    canvas.getContext("2d").putImageData(image, 0, 0);
  });
  worker.postMessage(library);
}
