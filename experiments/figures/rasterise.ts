import { readFileSync } from 'node:fs';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import { locate } from '../../env/node/locate.ts';

const read = (name: string): Buffer => readFileSync(new URL(locate(name)));

await initWasm(read('@resvg/resvg-wasm/index_bg.wasm'));
/** A cluster's nodes may have no fonts of their own. */
const font = { fontBuffers: [read('@fontsource/pt-sans/files/pt-sans-latin-400-normal.woff2')] };

/** An SVG file as a PNG file. */
export const rasterise = (svg: string): Uint8Array => new Resvg(svg, { font, background: 'white' }).render().asPng();
