import { airPressure, ambientTemperature, groundVapour, vapourCapacity } from '../../sim/physics/equilibrium.ts';
import { isClear, sourceStep } from '../../sim/physics/rates.ts';
import * as tuning from '../../sim/physics/tuning.ts';
import { boil } from './flow.ts';
import { weatherOver } from './weather.ts';
import { AIR, type Cell, CLOUD, DRAW, ICE, SNOW, WALL, WATER, type World } from './world.ts';

const clampStep = (step: number) => Math.max(0, Math.min(63, step));

function hourOf({ time, laws }: World) {
  return Math.floor(((time % laws.dayLength) * 1024) / laws.dayLength);
}

function sunSteps(world: World, material: number, isClouded: boolean) {
  const hour = hourOf(world);
  const strength = world.rates.sunSixteenths / 16;
  const arc = 4 * ((hour % 512) / 512) * (1 - (hour % 512) / 512) * strength;
  const full = hour < 512 ? Math.round(arc * tuning.NOON_STEPS) : -Math.round(arc * tuning.MIDNIGHT_STEPS);
  const steps = isClouded ? Math.trunc(full / 2) : full;
  return material === SNOW || material === ICE ? Math.min(steps, Math.round(tuning.SNOW_NOON_STEPS * strength)) : steps;
}

function shine(world: World, cell: Cell, climate: number, passesLight: boolean, isClouded: boolean) {
  const ambient = ambientTemperature(climate, cell.y, world.source.shape.seaLevel);
  const air = cell.below.isGas ? ambient : Math.ceil((ambient + cell.below.temperature) / 2);
  const target = passesLight ? air : clampStep(ambient + sunSteps(world, cell.material, isClouded));
  const waterChance = world.laws.heatCapacity ? tuning.WATER_SKY_CHANCE : tuning.AIRED_WATER_SKY_CHANCE;
  const isAiry = passesLight && !(world.laws.heatCapacity && cell.material === SNOW);
  const chance = isAiry ? tuning.AIR_SKY_CHANCE : cell.material === WATER ? waterChance : 256;
  const rounds = world.laws.coarseSky ? tuning.SKY_ROUNDS : 1;
  if (target === cell.temperature || world.noise(cell, DRAW.sky) >= rounds * chance) return;
  const steps = Math.min(Math.abs(target - cell.temperature), chance === 256 ? rounds : 1);
  world.setBooked(cell, cell.temperature + Math.sign(target - cell.temperature) * steps);
}

function changePhase(world: World, cell: Cell) {
  const { material, temperature } = cell;
  const { freezingStep, boilingStep } = world.rates;
  if (material === WATER && temperature >= boilingStep) {
    if (!world.laws.vapour) return;
    world.setBooked(cell, temperature - boil(cell));
    if (world.laws.coarseSky) for (let steam = cell; rise(world, steam); ) steam = steam.above;
    return;
  }
  if (!world.laws.heat) return;
  world.setBooked(cell, Math.max(temperature, sourceStep(material, world.kind(cell))));
  const freezes = material === WATER && temperature < freezingStep;
  const melts = (material === SNOW || material === ICE) && temperature > freezingStep;
  if (!(freezes || melts) || world.noise(cell, DRAW.phase) < 3 * cell.level) return;
  cell.material = melts ? WATER : cell.level < tuning.ICE_LEVELS || cell.hangs ? SNOW : ICE;
  world.setBooked(cell, temperature + (freezes ? 1 : -1));
}

function evaporate(world: World, cell: Cell, isOpen: boolean) {
  const isWater = cell.material === WATER && !cell.hangs;
  if (!isWater && !(isOpen && world.kind(cell).porous)) return;
  if (!cell.above.isGas || cell.above.amount > Math.min(11, vapourCapacity(cell.temperature))) return;
  const steams = isWater && cell.temperature - cell.above.temperature >= tuning.STEAM_LEAD;
  const drive = clampStep(cell.temperature + (steams ? tuning.STEAM_STEPS : 0));
  if (world.noise(cell, DRAW.surface) >= world.rates.evaporationChances[drive >> 2]) return;
  if (world.rank(cell, DRAW.surface) % tuning.FREELY_DRYING >= (isWater ? tuning.OPEN_WATER_WETNESS : cell.amount))
    return;
  if (isWater) cell.drain(1);
  else cell.amount--;
  cell.above.amount += 4;
}

function grow(world: World, cell: Cell) {
  const { growsInto, clear } = world.kind(cell);
  if (!growsInto || world.noise(cell, world.laws.coarseSky ? DRAW.growth : DRAW.surface) >= world.rates.growthChance)
    return;
  const soil = clear ? cell.below : cell;
  const isMild = soil.temperature >= tuning.GROWTH_COLDEST && soil.temperature <= tuning.GROWTH_HOTTEST;
  if (world.kind(soil).porous && soil.amount >= tuning.GROWTH_MOISTURE && isMild) {
    cell.material = world.source.palette.id(growsInto);
  }
}

/** Returns whether any vapour rose. */
function rise(world: World, cell: Cell) {
  const { above, below } = cell;
  if (cell.y >= world.source.shape.cloudTop || cell.material > SNOW || above.material > SNOW) return false;
  const wetness = below.material === WATER ? 15 : world.kind(below).porous ? below.amount : 0;
  const kept = cell.isGas ? groundVapour(wetness, cell.temperature) : 0;
  const lift = Math.floor((cell.amount - above.amount + tuning.BUOYANCY) / 2);
  const risen = Math.max(0, Math.min(lift, cell.amount - kept, 15 - above.amount));
  cell.amount -= risen;
  above.amount += risen;
  return risen > 0;
}

function condense(world: World, cell: Cell, isOpen: boolean, weather: number) {
  if (!cell.isGas) return;
  const isExposed = world.laws.weather && isOpen && cell.below.isGas;
  const excess = cell.amount - vapourCapacity(cell.temperature) - (isExposed ? Math.trunc(weather / 2) : 0);
  cell.material = excess > 0 ? CLOUD : AIR;
  const drizzleChance = weather <= -tuning.DEEP_STORM ? tuning.DEEP_DRIZZLE_CHANCE : tuning.DRIZZLE_CHANCE;
  const drizzles = world.laws.coarseSky && excess > 0 && world.noise(cell, DRAW.rain) < drizzleChance;
  const rains = isExposed
    ? weather <= -tuning.STORM_DEPTH && (excess >= tuning.STORM_EXCESS || drizzles)
    : excess > 0 && cell.amount === 15;
  const chance = world.laws.coarseSky ? 256 : tuning.RAIN_CHANCE;
  if (!rains || cell.amount < 4 || world.noise(cell, DRAW.rain) >= chance) return;
  cell.level = Math.floor(cell.amount / 4);
  cell.amount %= 4;
  cell.material = world.laws.heat && cell.temperature < world.rates.freezingStep ? SNOW : WATER;
}

export function sweepColumns(world: World, round: number) {
  const { laws } = world;
  if (laws.coarseSky && round % tuning.SKY_ROUNDS !== 0) {
    for (const layer of world.layers.toReversed()) for (const cell of layer) changePhase(world, cell);
    return;
  }
  for (const top of world.layers[world.layers.length - 1]) {
    const weather = weatherOver(world, top).steps;
    const climate = world.rates.climates[world.climate(top)];
    const hasTurn = (turn: number) => laws.coarseSky || (top.z + round) % 4 === turn;
    let isOpen = true;
    let isClouded = false;
    let load = 0;
    for (let cell = top; cell !== WALL; cell = cell.below) {
      const clear = isClear(cell.material, world.kind(cell));
      const isThin = laws.heatCapacity && cell.level < tuning.OPAQUE_LEVELS;
      const passesLight = clear || (cell.material <= SNOW && (cell.hangs || isThin));
      if (laws.sun && isOpen) shine(world, cell, climate, passesLight, isClouded);
      changePhase(world, cell);
      if (laws.vapour && hasTurn(0)) evaporate(world, cell, isOpen);
      if (laws.sun && hasTurn(2) && isOpen && hourOf(world) < 512) grow(world, cell);
      if (laws.vapour) {
        if (!laws.coarseSky) rise(world, cell);
        condense(world, cell, isOpen, weather);
      }
      if (laws.pressure) {
        if (cell.isGas || (cell.material <= SNOW && cell.hangs))
          cell.pressure = airPressure(cell.y) + (isOpen ? weather : 0);
        else if (cell.material !== WATER) cell.pressure = Math.min(63, load);
      }
      if (cell.material > SNOW && !clear) load++;
      isOpen &&= passesLight;
      isClouded ||= cell.material === CLOUD;
    }
  }
  if (laws.coarseSky && laws.vapour) for (const layer of world.layers) for (const cell of layer) rise(world, cell);
}
