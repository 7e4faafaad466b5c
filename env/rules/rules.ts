/** The tables of rules that a task plays by: the standard ones, with the task's own rows worked in. */
import type { z } from 'zod';
import { LAWS, type Law, type Laws, lawsSchemaOf } from '../../sim/laws.ts';
import { ACTIONS, type Action } from './actions.ts';
import { craftingActions } from './crafting.ts';
import { ITEMS, type Item } from './items.ts';
import { RECIPES, type Recipe } from './recipes.ts';
import { itemField, SELF_FIELDS, type SelfField } from './self-fields.ts';
import { amend, namesOf, numbered } from './table.ts';
import { VITALS, type Vital } from './vitals.ts';

/** A task's own rows. One with the name of a standard row takes its place, and any other is added after the last. */
export interface Rules {
  readonly actions?: readonly Action[];
  readonly items?: readonly Item[];
  readonly recipes?: readonly Recipe[];
  readonly vitals?: readonly Vital[];
  readonly self?: readonly SelfField[];
  readonly laws?: readonly Law[];
}

/** An item that the `place` actions can put down. */
export interface BuildingBlock {
  readonly item: number;
  readonly material: string;
}

/** The whole tables of a task. */
export class Rulebook implements Required<Rules> {
  readonly actions: readonly Action[];
  readonly items: readonly Item[];
  readonly recipes: readonly Recipe[];
  readonly vitals: readonly Vital[];
  readonly self: readonly SelfField[];
  readonly laws: readonly Law[];
  /** The number of each action, by name. */
  readonly action: Readonly<Record<string, number>>;
  /** The number of each item, by name: its place in `body.items`. */
  readonly item: Readonly<Record<string, number>>;
  /** @internal Lowest rank first. */
  readonly buildingBlocks: readonly BuildingBlock[];
  /** @internal The first value of each meter that a vital keeps in `body.meters`. */
  readonly meters: Readonly<Record<string, number>>;
  /** @internal */
  readonly lawsSchema: z.ZodType<Laws>;
  // Rows differ in shape, which makes it slow to look a function up in each. These are looked up once.
  /** @internal */
  readonly conditions: readonly Action['allowed'][];
  /** @internal */
  readonly readers: readonly SelfField['read'][];
  /** @internal */
  readonly effects: readonly Vital['apply'][];

  /** @internal */
  constructor(own: Rules = {}) {
    this.items = amend<Item>(ITEMS, own.items);
    this.item = numbered(namesOf(this.items));
    this.recipes = amend<Recipe>(RECIPES, own.recipes);
    this.actions = amend<Action>([...ACTIONS, ...craftingActions(this.recipes, this.item)], own.actions);
    this.action = numbered(namesOf(this.actions));
    this.vitals = amend(VITALS, own.vitals);
    this.self = amend<SelfField>([...SELF_FIELDS, ...this.items.map(itemField).slice(ITEMS.length)], own.self);
    this.laws = amend(LAWS, own.laws);

    this.buildingBlocks = this.items
      .flatMap(({ places }, item) => (places ? [{ item, ...places }] : []))
      .sort((a, b) => a.rank - b.rank);
    this.meters = Object.fromEntries(
      this.vitals.flatMap(({ name, start }) => (start === undefined ? [] : [[name, start]])),
    );
    this.lawsSchema = lawsSchemaOf(this.laws);
    this.conditions = this.actions.map(({ allowed }) => allowed);
    this.readers = this.self.map(({ read }) => read);
    this.effects = this.vitals.map(({ apply }) => apply);
  }
}

const NO_CHANGES: Rules = {};
const rulebooks = new WeakMap<Rules, Rulebook>();

/** Building a rulebook costs more than an episode, so each is kept. */
export function rulebookOf({ rules = NO_CHANGES }: { readonly rules?: Rules }): Rulebook {
  if (!rulebooks.has(rules)) rulebooks.set(rules, new Rulebook(rules));
  return rulebooks.get(rules) as Rulebook;
}
