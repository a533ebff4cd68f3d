// The C ABI of puddle_vignette.h, for JavaScript. `kind` is "puddle" or "vignette".

import * as abi from "../generated/abi.js";
import { Block, textAt } from "./heap.js";

const STYLE_LAYOUTS = { puddle: abi.PvPuddleStyle, vignette: abi.PvVignetteStyle };

/** A value was refused, and nothing changed. The message is fit to show. */
export class LibraryError extends Error {}

export async function compileLibrary() {
  const response = await fetch(new URL("../../puddle_vignette.wasm", import.meta.url));
  if (!response.ok) throw new Error(`puddle_vignette.wasm is missing (${response.status}): scripts/studio builds it`);
  // Unlike compileStreaming, this works whatever media type the host gives the file.
  return WebAssembly.compile(await response.arrayBuffer());
}

export class Renderer {
  #pv;
  #handle;
  #blocks;

  static async create(library) {
    return new Renderer((await WebAssembly.instantiate(library)).exports);
  }

  constructor(exports) {
    this.#pv = exports;
    this.#handle = exports.pv_default_renderer();
    const names = ["text", "style", "pixels", "target", "frame", "groups", "states", "members"];
    this.#blocks = Object.fromEntries(names.map((name) => [name, new Block(exports.memory)]));
  }

  /** The library's own text for the style that `text` describes. */
  normalize(kind, text) {
    const style = this.#parse(kind, text);
    const output = this.#blocks.text;
    output.bytes(abi.PV_STYLE_TEXT_MAX);
    this.#call(`pv_format_${kind}_style`, style, output.address, abi.PV_STYLE_TEXT_MAX);
    return textAt(this.#pv.memory, output.address);
  }

  setStyle(kind, text) {
    this.#call(`pv_set_${kind}_style`, this.#handle, this.#parse(kind, text));
  }

  get opacity() {
    return this.#pv.pv_get_vignette_opacity(this.#handle);
  }

  set opacity(value) {
    this.#pv.pv_set_vignette_opacity(this.#handle, value);
  }

  /** Obeys the URL's `vignette` parameter, or else goes back to the default. */
  setOpacityFromUrl(url) {
    this.opacity = abi.PV_VIGNETTE_DEFAULT_OPACITY;
    this.#call("pv_init_vignette_from_url", this.#handle, this.#blocks.text.putText(url));
  }

  /** An ImageData to show in the nebula's place, or null for the nebula. */
  setPicture(picture) {
    this.#call("pv_set_puddle_picture", this.#handle, 0, picture ? this.#target(picture) : 0);
  }

  /**
   * Draws over a copy of the ImageData `ground`. `frame` has PvFrame's fields, but each of its groups holds its own
   * members and state. The image that comes back lasts until the next call.
   */
  draw(ground, { groups, void_color: [r, g, b] = [0, 0, 0], ...fields }) {
    const blocks = this.#blocks;
    const members = [];
    const ranges = groups.map((group, id) => {
      const range = { id, first_member: members.length, member_count: group.members.length };
      members.push(...group.members);
      return range;
    });
    const states = groups.map(({ inside = 0 }) => ({ inside }));
    const frame = blocks.frame.putStructs(abi.PvFrame, [
      {
        struct_size: abi.PvFrame.size,
        groups: blocks.groups.putStructs(abi.PvGroup, ranges),
        states: blocks.states.putStructs(abi.PvGroupState, states),
        members: blocks.members.putStructs(abi.PvMember, members),
        group_count: groups.length,
        member_count: members.length,
        active_group_id: abi.PV_NO_GROUP,
        "void_color.r": r,
        "void_color.g": g,
        "void_color.b": b,
        ...fields,
      },
    ]);
    const target = this.#target(ground);

    const start = performance.now();
    this.#call("pv_render_warp_puddles", this.#handle, target, frame, 0);
    const milliseconds = performance.now() - start;
    return { image: new ImageData(blocks.pixels.bytes(ground.data.length), ground.width), milliseconds };
  }

  /** Builds the nebula now, so that the next frame's time is a steady frame's. */
  prepare() {
    this.#call("pv_prepare", this.#handle);
  }

  #parse(kind, text) {
    const layout = STYLE_LAYOUTS[kind];
    const style = this.#blocks.style.putStructs(layout, [{ struct_size: layout.size }]);
    this.#call(`pv_parse_${kind}_style`, this.#blocks.text.putText(text), style);
    return style;
  }

  #target({ data, width, height }) {
    const pixels = this.#blocks.pixels.putBytes(data);
    const target = { struct_size: abi.PvTarget.size, pixels, size: data.length, width, height };
    return this.#blocks.target.putStructs(abi.PvTarget, [target]);
  }

  #call(name, ...parameters) {
    if (this.#pv[name](...parameters) !== abi.PV_OK) {
      throw new LibraryError(textAt(this.#pv.memory, this.#pv.pv_last_error()));
    }
  }
}
