// One of the two styles as it is being edited. The library parses and checks everything; here a value is only text.

import { STYLES } from "../generated/styles.js";
import { LibraryError } from "../library/renderer.js";

/** Sends "change" whenever the style does. A refused edit throws a LibraryError and changes nothing. */
export class Style extends EventTarget {
  #renderer;
  /** Each preset's values, by its name. */
  #presets;
  /** Each field's value as the library writes it, by its key. */
  values;
  /** The preset that the edits are counted from. */
  preset;

  constructor(renderer, kind) {
    super();
    this.#renderer = renderer;
    this.kind = kind;
    this.fields = STYLES[kind].fields;
    this.#presets = new Map(STYLES[kind].presets.map(({ name }) => [name, this.#parse(`preset=${name}`)]));
    this.load("");
  }

  /** The preset and the edits. */
  get text() {
    const edits = this.edited.map((key) => `${key}=${this.values[key]}`);
    // Where there is only the default to start from, its name says nothing.
    return [...(this.#presets.size > 1 || !edits.length ? [`preset=${this.preset}`] : []), ...edits].join("&");
  }

  /** The library's own text, which names no preset and so stays as it is if a later version retouches one. */
  get fullText() {
    return this.#renderer.normalize(this.kind, this.text) || this.text;
  }

  /** The keys of the fields that differ from the preset's. */
  get edited() {
    return this.#differences(this.values, this.preset);
  }

  /** Replaces the whole style, and counts it from the preset that it is most like. */
  load(text) {
    const values = this.#parse(text);
    const distance = (name) => this.#differences(values, name).length;
    const [nearest] = [...this.#presets.keys()].sort((a, b) => distance(a) - distance(b));
    this.#adopt(values, nearest);
  }

  accepts(text) {
    try {
      return Boolean(this.#parse(text));
    } catch (error) {
      if (error instanceof LibraryError) return false;
      throw error;
    }
  }

  set(key, value) {
    this.#adopt(this.#parse(String(new URLSearchParams({ ...this.values, [key]: value }))), this.preset);
  }

  reset(key) {
    this.set(key, this.#presets.get(this.preset)[key]);
  }

  #adopt(values, preset) {
    this.values = values;
    this.preset = preset;
    this.#renderer.setStyle(this.kind, this.text);
    this.dispatchEvent(new Event("change"));
  }

  #parse(text) {
    const written = new URLSearchParams(this.#renderer.normalize(this.kind, text));
    return Object.fromEntries(this.fields.map((field) => [field.key, written.get(field.key) ?? field.default]));
  }

  #differences(values, preset) {
    return Object.keys(values).filter((key) => values[key] !== this.#presets.get(preset)[key]);
  }
}
