/** Starts all the WebAssembly kernels, and makes and grows their memories. */
import { InputError } from './input/errors.ts';

const PAGE_BYTES = 65536;

const pagesFor = (bytes: number): number => Math.ceil(bytes / PAGE_BYTES);

/**
 * A memory of `bytes` that can grow to `mostBytes`. By default V8 reserves some 10 GiB of address space for each, so that
 * the hardware checks its bounds. With the flag that the error names, it checks them in code and reserves `mostBytes`.
 */
export function createMemory(bytes: number, mostBytes = bytes): WebAssembly.Memory {
  try {
    return new WebAssembly.Memory({ initial: pagesFor(bytes), maximum: pagesFor(mostBytes) });
  } catch (cause) {
    throw new InputError(
      'out of address space for WebAssembly, of which Node reserves up to 10 GiB for each env; run node with ' +
        '--disable-wasm-trap-handler, which NODE_OPTIONS also takes. If it has that flag, raise ulimit -v or make fewer envs',
      { cause },
    );
  }
}

/** Grows a memory to at least `bytes`. If it does grow, the views of it become empty. */
export function growMemory(memory: WebAssembly.Memory, bytes: number): void {
  const lacking = bytes - memory.buffer.byteLength;
  if (lacking > 0) memory.grow(pagesFor(lacking));
}

const compiled = new Map<BufferSource, WebAssembly.Module>();

/** The exports of a new instance over `memory`. Each binary is compiled once, when it is first needed. */
export function instantiate<Exports>(binary: BufferSource, memory: WebAssembly.Memory): Exports {
  const module = compiled.get(binary) ?? new WebAssembly.Module(binary);
  compiled.set(binary, module);
  return new WebAssembly.Instance(module, { env: { memory } }).exports as Exports;
}
