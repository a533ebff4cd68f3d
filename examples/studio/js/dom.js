// Elements come from the templates of index.html, and text enters them only as text: never as markup.

export const byId = (id) => document.getElementById(id);

export const clone = (templateId) => document.importNode(byId(templateId).content.firstElementChild, true);

/** Leaves alone those that are already right, which spares the browser a repaint. */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
  }
}

/** "halo_reach" becomes "Halo reach". */
export const title = (key) => key[0].toUpperCase() + key.slice(1).replaceAll("_", " ");
