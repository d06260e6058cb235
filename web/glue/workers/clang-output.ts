// Takes clang's standard output straight from its memory.
//
// Clang does not buffer it, and writes a short program's IR in some 60,000 pieces. Passing each
// through the package's own streams takes longer than compiling does.

type Write = (descriptor: number, pieces: number, count: number, written: number) => number;

const STANDARD_OUTPUT = 1;

let output = new Uint8Array(1 << 20);
let length = 0;

/** What has been written since the last call. */
export function takeOutput() {
  const text = new TextDecoder().decode(output.subarray(0, length));
  length = 0;
  return text;
}

/** Puts our own WASI `fd_write` into every instance that is made from now on. */
export function catchOutput() {
  const instantiate = WebAssembly.instantiate;
  const withOurWrite = async (module: WebAssembly.Module, imports?: WebAssembly.Imports) => {
    const system = imports?.wasi_snapshot_preview1;
    const theirs = system?.fd_write as Write | undefined;
    if (!theirs) return instantiate(module, imports);
    const fd_write: Write = (descriptor, pieces, count, written) =>
      descriptor === STANDARD_OUTPUT
        ? keep(instance.exports.memory as WebAssembly.Memory, pieces, count, written)
        : theirs(descriptor, pieces, count, written);
    const instance = await instantiate(module, {
      ...imports,
      wasi_snapshot_preview1: { ...system, fd_write },
    });
    return instance;
  };
  WebAssembly.instantiate = withOurWrite as typeof instantiate;
}

/** At `pieces` lie `count` pairs of an address and a size. Their total goes to `written`. */
function keep({ buffer }: WebAssembly.Memory, pieces: number, count: number, written: number) {
  const [memory, before] = [new DataView(buffer), length];
  for (let piece = pieces >>> 0; piece < (pieces >>> 0) + 8 * count; piece += 8) {
    const bytes = new Uint8Array(buffer, memory.getUint32(piece, true), memory.getUint32(piece + 4, true));
    if (length + bytes.length > output.length) {
      const larger = new Uint8Array(2 * (length + bytes.length));
      larger.set(output);
      output = larger;
    }
    output.set(bytes, length);
    length += bytes.length;
  }
  memory.setUint32(written >>> 0, length - before, true);
  return 0;
}
