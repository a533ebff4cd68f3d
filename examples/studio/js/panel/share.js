// The Export tab and the address bar: the ways by which a look leaves the page and comes back.

import { byId } from "../dom.js";
import { asLink, fromUrl, toQuery } from "../look/link.js";
import { writeSnippet } from "../look/snippets.js";
import { attempt, showProblem } from "./problems.js";
import { showTab } from "./tabs.js";

/** Edits closer together than this are one step of the browser's history. */
const SETTLE_MILLISECONDS = 300;

const textOf = (style) => (byId("spell-out").checked ? style.fullText : style.text);

/** A style's text, which can be edited or pasted over. Text that is refused stays until it is mended or discarded. */
class TextBox {
  #style;
  #openLink;
  #box;
  #problem;
  #discard;

  constructor(style, openLink) {
    this.#style = style;
    [this.#box, this.#problem, this.#discard] = ["text", "problem", "discard"].map((p) => byId(`${style.kind}-${p}`));
    this.#openLink = openLink;
    const apply = () => this.take(this.#box.value);
    this.#box.addEventListener("change", apply);
    this.#box.addEventListener("input", ({ inputType }) => inputType === "insertFromPaste" && apply());
    this.#box.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.#revert();
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      apply();
    });
    this.#discard.addEventListener("click", () => {
      this.#revert();
      this.#box.focus();
    });
    for (const source of [style, byId("spell-out")]) {
      source.addEventListener("change", () => this.#discard.hidden && this.#revert());
    }
    this.#revert();
  }

  /** Style text, or a link to the studio. */
  take(text) {
    const link = asLink(text);
    if (link) this.#openLink(link);
    else this.load(text);
  }

  load(text) {
    const accepted = attempt(() => this.#style.load(text), this.#box, this.#problem);
    this.#box.value = accepted ? textOf(this.#style) : text;
    this.#discard.hidden = accepted;
    if (!accepted) showTab(byId("tab-export"));
  }

  #revert() {
    this.#box.value = textOf(this.#style);
    this.#discard.hidden = true;
    showProblem("", this.#box, this.#problem);
  }
}

function connectCopy(id, text) {
  const button = byId(id);
  const label = button.textContent;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text());
    } catch {
      // A page served over plain HTTP has no clipboard, and a visitor may deny it.
      byId("notice").textContent = "The browser would not copy. Select the text under Export and copy it from there.";
      return;
    }
    button.textContent = "Copied";
    setTimeout(() => {
      button.textContent = label;
    }, 1500);
  });
}

/** Keeps the look in the page's address. Only an edit changes that, so a refused one is still there to be mended. */
function connectAddress(look, openLink) {
  let isOpening = false;
  let timer = null;
  const open = () => {
    clearTimeout(timer);
    timer = null;
    isOpening = true;
    openLink(location);
    isOpening = false;
  };
  open();
  addEventListener("popstate", open);
  look.addEventListener("change", () => {
    if (isOpening || (!timer && toQuery(look) === location.search)) return;
    // A slider's drag is one step, and is written only at its start and its end: browsers limit how often.
    if (!timer) history.pushState(null, "", toQuery(look));
    clearTimeout(timer);
    timer = setTimeout(() => {
      timer = null;
      history.replaceState(null, "", toQuery(look));
    }, SETTLE_MILLISECONDS);
  });
}

export function connectSharing(look) {
  const firstPreset = matchMedia("(prefers-reduced-motion: reduce)").matches ? "calm" : "deep";
  const boxes = { puddle: new TextBox(look.puddle, openLink), vignette: new TextBox(look.vignette, openLink) };
  function openLink(url) {
    const texts = fromUrl(url);
    look.loadOpacity(texts.opacity);
    boxes.puddle.load(texts.puddle || firstPreset);
    boxes.vignette.load(texts.vignette);
  }
  look.puddle.load(firstPreset);
  connectAddress(look, openLink);
  addEventListener("paste", ({ target, clipboardData }) => {
    const text = clipboardData.files.length ? "" : clipboardData.getData("text").trim();
    if (!text || target.matches("textarea, [type=text]")) return;
    const isVignettes = look.vignette.accepts(text) && !look.puddle.accepts(text);
    boxes[isVignettes ? "vignette" : "puddle"].take(text);
  });

  const snippet = () =>
    writeSnippet(byId("languages").querySelector(":checked").value, {
      puddle: textOf(look.puddle),
      vignette: look.vignette.edited.length ? textOf(look.vignette) : null,
      opacity: Number((look.percent / 100).toPrecision(12)),
    });
  const showSnippet = () => {
    byId("snippet").textContent = snippet();
  };
  for (const source of [look, byId("languages"), byId("spell-out")]) source.addEventListener("change", showSnippet);
  showSnippet();

  connectCopy("copy-style", () => textOf(look.puddle));
  connectCopy("puddle-copy", () => textOf(look.puddle));
  connectCopy("vignette-copy", () => textOf(look.vignette));
  connectCopy("snippet-copy", snippet);
  connectCopy("copy-link", () => new URL(toQuery(look), location).href);
}
