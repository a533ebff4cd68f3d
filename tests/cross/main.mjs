// Prints the hash of each scene, as main.c does. Usage: node main.mjs SCENES.wasm
import { readFileSync } from "node:fs";

function text(address) {
  const bytes = new Uint8Array(instance.exports.memory.buffer, address);
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

const env = {
  report(name, variant, hash) {
    console.log(`${text(name)}/${variant} ${BigInt.asUintN(64, hash).toString(16).padStart(16, "0")}`);
  },
  fail(name, why) {
    throw new Error(`${text(name)}: ${text(why)}`);
  },
};

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { env });
instance.exports.draw_scenes(1);
