// Room in the WebAssembly module's memory for what is passed to the library.

const PAGE = 65536;

const SETTERS = {
  u32: (view, at, value) => view.setUint32(at, value, true),
  i32: (view, at, value) => view.setInt32(at, value, true),
  f32: (view, at, value) => view.setFloat32(at, value, true),
  f64: (view, at, value) => view.setFloat64(at, value, true),
  u64: (view, at, value) => view.setBigUint64(at, BigInt(value), true),
  i64: (view, at, value) => view.setBigInt64(at, BigInt(value), true),
};

/**
 * A buffer that grows. The library exports no allocator, so the buffer adds pages to the memory, which the library's
 * allocator leaves alone. Pages cannot be given back; doubling keeps those outgrown below the present size.
 */
export class Block {
  #memory;
  #capacity = 0;
  address = 0;

  constructor(memory) {
    this.#memory = memory;
  }

  /** The first `length` bytes. A call into the library may grow the memory and detach them, so ask again after one. */
  bytes(length) {
    if (length > this.#capacity) {
      const pages = Math.ceil(Math.max(length, 2 * this.#capacity) / PAGE);
      this.address = this.#memory.grow(pages) * PAGE;
      this.#capacity = pages * PAGE;
    }
    return new Uint8ClampedArray(this.#memory.buffer, this.address, length);
  }

  /** Each of these three fills the block and returns its address. */
  putBytes(bytes) {
    this.bytes(bytes.length).set(bytes);
    return this.address;
  }

  putText(text) {
    // A NUL would end the text early and hide the rest from the library's checks.
    return this.putBytes(new TextEncoder().encode(`${text.replaceAll("\0", "\ufffd")}\0`));
  }

  /** `layout` is one of abi.js. Fields that an item leaves out are zero. */
  putStructs(layout, items) {
    this.bytes(layout.size * items.length).fill(0);
    const view = new DataView(this.#memory.buffer);
    items.forEach((item, index) => {
      for (const [name, value] of Object.entries(item)) {
        const [type, offset] = layout.fields[name];
        SETTERS[type](view, this.address + index * layout.size + offset, value);
      }
    });
    return this.address;
  }
}

export function textAt(memory, address) {
  const bytes = new Uint8Array(memory.buffer, address);
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}
