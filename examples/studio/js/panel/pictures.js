// The visitor's own images, chosen, dropped or pasted. They never leave the browser.

import { byId } from "../dom.js";

/** The library's limit on a picture's side. */
const LONGEST_SIDE = 4096;

function toOpaquePixels(bitmap) {
  const scale = Math.min(LONGEST_SIDE / Math.max(bitmap.width, bitmap.height), 1);
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.max(Math.round(side * scale), 1));
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  context.fillRect(0, 0, width, height);
  context.drawImage(bitmap, 0, 0, width, height);
  return context.getImageData(0, 0, width, height);
}

export function connectPictures(stage) {
  const uses = {
    ground(bitmap) {
      stage.ground.setScreenshot(bitmap, stage.camera);
      byId("ground-screenshot").parentElement.hidden = false;
      byId("ground-screenshot").checked = true;
    },
    window(bitmap) {
      stage.setPicture(bitmap && toOpaquePixels(bitmap));
      byId("window-clear").disabled = !bitmap;
    },
  };
  const open = async (file, use) => {
    if (!file) return;
    const bitmap = await createImageBitmap(file).catch(() => null);
    byId("notice").textContent = bitmap ? "" : `${file.name} is not an image that this browser can read.`;
    if (bitmap) uses[use](bitmap);
  };

  for (const use of Object.keys(uses)) {
    const input = byId(`${use}-file`);
    byId(`${use}-choose`).addEventListener("click", () => input.click());
    input.addEventListener("change", () => {
      open(input.files[0], use);
      // Choosing the same file again, after it was edited, must count as a change.
      input.value = "";
    });
  }
  byId("window-clear").addEventListener("click", () => {
    uses.window(null);
    byId("window-choose").focus();
  });
  addEventListener("paste", ({ clipboardData }) => open(clipboardData.files[0], "ground"));

  const zones = byId("drop");
  const zoneOf = ({ target }) => target.closest("[data-use]") ?? zones.firstElementChild;
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    zones.hidden = false;
    for (const zone of zones.children) zone.classList.toggle("over", zone === zoneOf(event));
  });
  addEventListener("dragleave", ({ relatedTarget }) => {
    if (!relatedTarget) zones.hidden = true;
  });
  addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    zones.hidden = true;
    open(event.dataTransfer.files[0], zoneOf(event).dataset.use);
  });
}
