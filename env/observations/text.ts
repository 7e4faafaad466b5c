/** The `text` observation: the window and `self` in words and small maps, for language models. */

import { CELSIUS } from '../../sim/blocks/temperature.ts';
import { IMPURITIES, IMPURITY } from '../../sim/blocks/word.ts';
import { KIND, type Kind, MATERIAL } from '../../sim/materials.ts';
import type { Palette } from '../../sim/palette.ts';
import type { CHANNELS } from '../options.ts';
import { RESULTS } from '../rules/action-results.ts';
import type { Body } from '../rules/body.ts';
import { AIMS, FACINGS } from '../rules/geometry.ts';
import { SELF } from '../rules/self-fields.ts';
import { offset } from '../rules/torus.ts';
import type { Scene } from '../tasks/task.ts';
import type { Observer } from './observer.ts';
import { View } from './view.ts';
import { CHANNEL } from './window.ts';

const MAX_LENGTH = 8192;
/** A wider window is cut to this, so that the maps always fit. */
const MAX_SIDE = 13;
const MAX_NAME_LENGTH = 64;

const SYMBOLS: Record<Kind, string> = {
  water: '~',
  hot: '!',
  frozen: '*',
  marker: 'M',
  ore: 'O',
  plant: 'T',
  body: 'B',
  soil: '.',
  rock: '#',
  air: '_',
};
const SYMBOL_OF_KIND = Object.values(SYMBOLS);
const LEGEND = Object.entries(SYMBOLS).map(([kind, symbol]) => `${symbol} ${kind}`);
const PICKAXE_NAMES = ['', 'wooden pickaxe', 'stone pickaxe', 'iron pickaxe'];
const TIMES_OF_DAY = ['morning', 'afternoon', 'evening', 'night'];

/** Data files may name a material anything. */
const plainName = (name: string): string => name.slice(0, MAX_NAME_LENGTH).replace(/[^ -~]/g, '?');
const percent = (share: number): string => `${Math.round(share * 100)}%`;
const along = (blocks: number, back: string, forth: string): string =>
  `${Math.abs(blocks)} ${blocks < 0 ? back : forth}`;

const bearing = (dx: number, dy: number, dz: number): string =>
  `${along(dx, 'west', 'east')}, ${along(dz, 'north', 'south')}, ${along(dy, 'down', 'up')}`;

/** Clay holds water as rock does, but what a reader must know is that hands can dig it. */
const symbolOf = ({ kinds, hardness }: Palette, material: number): string =>
  kinds[material] === KIND.rock && hardness[material] === 0 ? SYMBOLS.soil : SYMBOL_OF_KIND[kinds[material]];

/** The fields of `self` that a task adds, other than the counts of its items. */
function describeOwnFields(scene: Scene, body: Body): string[] {
  const { self, item } = scene.rules;
  const own = self.filter(({ name }) => !Object.hasOwn(SELF, name) && !Object.hasOwn(item, name));
  const values = own.map(({ name, read }) => `${name} ${Number(read(scene, body).toFixed(2))}`);
  return own.length > 0 ? [`Also: ${values.join(', ')}.`] : [];
}

function describeSelf(scene: Scene, body: Body): string[] {
  const { planet, plots, steps, maxSteps, rules } = scene;
  const held = rules.items.flatMap(({ name }, i) => (body.items[i] > 0 ? [`${body.items[i]} ${name}`] : []));
  if (body.pickaxe > 0) held.push(PICKAXE_NAMES[body.pickaxe]);
  if (body.bucketLevel > 0) held.push(`bucket (${body.bucketLevel}/64 water, ${CELSIUS[body.bucketTemperature]} C)`);
  else if (body.bucket === 1) held.push('empty bucket');
  const last = steps > 0 ? ` Last action: ${rules.actions[body.action].name} (${RESULTS[body.result]}).` : '';
  return [
    `Step ${steps} of ${maxSteps}, ${TIMES_OF_DAY[Math.floor(planet.dayPhase * 4)]}.${last}`,
    `Health ${percent(body.health)}, thirst ${percent(body.thirst)}, hunger ${percent(body.hunger)}, ` +
      `breath ${percent(body.breath)}, body heat ${body.heat.toFixed(1)} C.`,
    `You face ${FACINGS[body.facing]} at height ${body.y}. You hold: ${held.join(', ') || 'nothing'}.`,
    ...describeOwnFields(scene, body),
    ...plots.map(
      ({ x, y, z }, i) =>
        `Plot ${i + 1} is ${bearing(offset(body.x, x, planet.width), y - body.y, offset(body.z, z, planet.depth))}.`,
    ),
  ];
}

class Narrator {
  readonly #scene: Scene;
  readonly #view: View;

  constructor(scene: Scene) {
    this.#scene = scene;
    this.#view = new View(
      scene,
      scene.config.window.map((side) => Math.min(side, MAX_SIDE)),
    );
  }

  #shows(channel: (typeof CHANNELS)[number]): boolean {
    return !this.#scene.config.hide.includes(channel);
  }

  #cell(body: Body, aim: number): string {
    const read = (channel: number) => this.#view.read(channel, body.aimX(aim), body.aimY(aim), body.aimZ(aim));
    if (read(CHANNEL.material) === MATERIAL.unknown) return `  ${AIMS[aim]}: out of sight`;
    const { name } = this.#scene.planet.palette.get(read(CHANNEL.material));
    const facts = [this.#shows('material') ? plainName(name) : 'unknown'];
    if (read(CHANNEL.level) > 0) facts.push(`level ${read(CHANNEL.level)}/64`);
    if (read(CHANNEL.amount) > 0) {
      facts.push(
        `${this.#shows('impurity') ? IMPURITIES[read(CHANNEL.impurity)] : 'impurity'} ${read(CHANNEL.amount)}/15`,
      );
    }
    if (this.#shows('pressure')) facts.push(`pressure ${read(CHANNEL.pressure)}`);
    if (this.#shows('temperature')) facts.push(`${CELSIUS[read(CHANNEL.temperature)]} C`);
    return `  ${AIMS[aim]}: ${facts.join(', ')}`;
  }

  /** Where each kind of ore is nearest, and each kind of trace strongest: the maps show neither depth nor kind. */
  #finds(): string[] {
    const { fields, cells, columns, sizeX, sizeY, sizeZ, palette } = this.#view;
    const best = new Map<string, { rank: number; line: string }>();
    for (let cell = 0; cell < cells; cell++) {
      const isOre = palette.kinds[fields[cell]] === KIND.ore;
      const impurity = fields[CHANNEL.impurity * cells + cell];
      const amount = impurity > IMPURITY.water ? fields[CHANNEL.amount * cells + cell] : 0;
      if (!isOre && amount === 0) continue;
      const dx = (cell % sizeX) - (sizeX >> 1);
      const dy = Math.floor(cell / columns) - (sizeY >> 1);
      const dz = (Math.floor(cell / sizeX) % sizeZ) - (sizeZ >> 1);
      const name = isOre
        ? `Nearest ${plainName(palette.get(fields[cell]).name)}`
        : `Strongest trace of ${IMPURITIES[impurity]}`;
      const rank = isOre ? -(Math.abs(dx) + Math.abs(dy) + Math.abs(dz)) : amount;
      if (rank <= (best.get(name)?.rank ?? Number.NEGATIVE_INFINITY)) continue;
      best.set(name, { rank, line: `${name}${isOre ? '' : ` (${amount}/15)`}: ${bearing(dx, dy, dz)}.` });
    }
    return [...best.values()].map(({ line }) => line).sort();
  }

  /** `entry` gets a column and a layer: `onlyLayer`, or else that of the column's surface. */
  #map(title: string, entry: (column: number, layer: number) => string | number, onlyLayer?: number): string[] {
    const view = this.#view;
    const entries = Array.from({ length: view.columns }, (_, column) => {
      const layer = onlyLayer ?? view.surfaceLayer(column);
      return view.fields[Math.max(0, layer) * view.columns + column] === MATERIAL.unknown
        ? '?'
        : `${entry(column, layer)}`;
    });
    const width = Math.max(...entries.map(({ length }) => length)) + 1;
    const rows = Array.from({ length: view.sizeZ }, (_, z) => entries.slice(z * view.sizeX, (z + 1) * view.sizeX));
    return [title, ...rows.map((row) => row.map((text) => text.padStart(width)).join(''))];
  }

  #maps(): string[] {
    const { fields, cells, columns, sizeY, palette } = this.#view;
    const read = (channel: number, column: number, layer: number) =>
      fields[channel * cells + Math.max(0, Math.min(sizeY - 1, layer)) * columns + column];
    const trace = (column: number) =>
      Math.max(
        ...Array.from({ length: sizeY }, (_, layer) =>
          read(CHANNEL.impurity, column, layer) > IMPURITY.water ? read(CHANNEL.amount, column, layer) : 0,
        ),
      );
    const lines = ['Maps have north at the top and you in the middle.'];
    if (this.#scene.config.occlusion) lines.push('A ? is out of sight.');
    if (this.#shows('material')) {
      const surface = (column: number, layer: number) => {
        if (column === columns >> 1) return '@';
        const above = read(CHANNEL.material, column, layer + 1);
        const isBare = palette.kinds[above] === KIND.air || above === MATERIAL.unknown;
        return symbolOf(palette, isBare ? read(CHANNEL.material, column, layer) : above);
      };
      lines.push(...this.#map(`Surface (@ you, ${LEGEND.join(', ')}):`, surface));
      lines.push(...this.#map('Height above your feet (you can climb 1):', (_, layer) => layer + 1 - (sizeY >> 1)));
    }
    if (this.#shows('amount') && this.#shows('impurity')) {
      const moisture = (column: number, layer: number) =>
        read(CHANNEL.impurity, column, layer) === IMPURITY.water ? read(CHANNEL.amount, column, layer) : '-';
      lines.push(...this.#map('Soil moisture (0 to 15):', moisture));
      if (Array.from({ length: columns }, (_, column) => trace(column)).some((amount) => amount > 0)) {
        lines.push(...this.#map('Strongest trace of ore in each column (0 to 15):', trace));
      }
    }
    if (this.#shows('temperature')) {
      const celsius = (column: number, layer: number) => CELSIUS[read(CHANNEL.temperature, column, layer)];
      lines.push(...this.#map('Surface temperature (C):', celsius));
    }
    if (this.#shows('pressure')) {
      for (const layer of [sizeY - 1, 0]) {
        const title = `Pressure ${along(layer - (sizeY >> 1), 'down', 'up')}:`;
        lines.push(...this.#map(title, (column) => read(CHANNEL.pressure, column, layer), layer));
      }
    }
    return lines;
  }

  tell(body: Body): string {
    this.#view.look(body);
    const reach = AIMS.map((_, aim) => this.#cell(body, aim));
    return [...describeSelf(this.#scene, body), 'Within reach:', ...reach, ...this.#finds(), ...this.#maps()].join(
      '\n',
    );
  }
}

export const narrate = (scene: Scene, body: Body): string => new Narrator(scene).tell(body);

export function textObserver(scene: Scene): Observer {
  const narrator = new Narrator(scene);
  const encoder = new TextEncoder();
  return {
    parts: [{ name: 'text', space: { type: 'text', maxLength: MAX_LENGTH }, dtype: 'uint8', length: MAX_LENGTH }],
    write(body, arrays, row) {
      const out = arrays[0].subarray(row * MAX_LENGTH, (row + 1) * MAX_LENGTH);
      out.fill(0).set(encoder.encode(narrator.tell(body)));
    },
  };
}
