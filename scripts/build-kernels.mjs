// Compiles each `assembly` folder to a TypeScript module beside it that holds the WebAssembly bytes,
// so that Node, bundlers and browsers all load the kernels in the same way.
import { existsSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';

const FOLDERS = [
  'sim/physics',
  'sim/terrain',
  'sim/terrain/ores',
  'sim/terrain/surface',
  'env/render',
  'env/observations',
  'agents/models',
];
const FLAGS =
  '-O3 --noAssert --runtime stub --enable simd --importMemory --noExportMemory --use abort= --disableWarning 112';
// A call spills every vector register, so functions up to this many expressions are inlined.
const INLINE_SIZE = 1000;

async function compile(folder) {
  let binary;
  const { error, stderr } = await asc.main([`${folder}/assembly/index.ts`, '-o', 'out.wasm', ...FLAGS.split(' ')], {
    writeFile: (_name, contents) => {
      binary = contents;
    },
  });
  if (error) throw new Error(`${folder} does not compile:\n${stderr}`);
  const module = binaryen.readBinary(binary);
  const { SIMD128, BulkMemory, BulkMemoryOpt, SignExt, MutableGlobals, NontrappingFPToInt } = binaryen.Features;
  module.setFeatures(SIMD128 | BulkMemory | BulkMemoryOpt | SignExt | MutableGlobals | NontrappingFPToInt);
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  binaryen.setAlwaysInlineMaxSize(INLINE_SIZE);
  module.optimize();
  const base64 = Buffer.from(module.emitBinary()).toString('base64');
  writeFileSync(
    `${folder}/wasm.generated.ts`,
    `export const WASM: Uint8Array<ArrayBuffer> = Uint8Array.from(atob('${base64}'), (c) => c.charCodeAt(0));\n`,
  );
}

const chosen = process.argv.length > 2 ? process.argv.slice(2) : FOLDERS;
for (const folder of chosen) if (existsSync(`${folder}/assembly`)) await compile(folder);
