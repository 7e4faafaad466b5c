/** The task, world, seed and player: in the page's header, and in its URL. */
import type { EnvOptions } from '../../../env/options.ts';
import type { Catalogue, Choice, Opening, Start } from '../messages.ts';
import { byId, input, offer } from './dom.ts';

const FIELDS = ['task', 'world', 'seed', 'agent'] as const;
type Fields = Record<(typeof FIELDS)[number], string>;

export class Chooser {
  readonly #tasks: Catalogue['tasks'];
  readonly #start: Start;
  /** By task: the options from the command line, or from an opened map. */
  readonly #options: Map<string, EnvOptions>;

  constructor({ tasks }: Catalogue, start: Start, begin: (choice: Choice) => void) {
    this.#tasks = tasks;
    this.#start = start;
    this.#options = new Map([[start.task, start.options]]);
    // Should the URL name something that does not exist, these are still there to choose from.
    this.#fill({ ...start, world: '' });
    // Each task starts on its own world.
    byId('task').addEventListener('change', () => offer('world', [], ''));
    for (const id of FIELDS) byId(id).addEventListener('change', () => begin(this.chosen));
  }

  /** What the header shows. A world or an agent that the task lacks gives way to the default. */
  get chosen(): Choice {
    const [task, world, seed, agent] = FIELDS.map((id) => input(id).value.trim());
    return this.#choiceOf({
      task,
      seed,
      world: this.#tasks[task].worlds.includes(world) ? world : '',
      agent: this.#agentsOf(task).includes(agent) ? agent : 'keyboard',
    });
  }

  /** What the URL names, with the command line's choice for the rest. */
  get addressed(): Choice {
    const query = new URLSearchParams(location.search);
    const task = query.get('task') ?? this.#start.task;
    return this.#choiceOf({
      task,
      world: query.get('world') ?? '',
      seed: query.get('seed') ?? this.#start.seed,
      agent: query.get('agent') ?? (task === this.#start.task ? this.#start.agent : 'keyboard'),
    });
  }

  keepOptions(task: string, options: EnvOptions): void {
    this.#options.set(task, options);
  }

  show(opening: Opening): void {
    const { recording } = opening;
    this.#fill(opening);
    byId('episodes').hidden = !recording || recording.episodes === 1;
    if (recording) Object.assign(input('episode'), { max: recording.episodes, value: recording.episode + 1 });
    const query = new URLSearchParams(FIELDS.filter((id) => opening[id]).map((id) => [id, opening[id]]));
    history.replaceState(null, '', recording ? location.pathname : `?${query}`);
  }

  #agentsOf(task: string): string[] {
    const { agents } = this.#tasks[task];
    return task === this.#start.task && this.#start.agent === 'trained' ? [...agents, 'trained'] : agents;
  }

  #fill({ task, world, seed, agent }: Fields): void {
    offer('task', Object.keys(this.#tasks), task);
    offer('world', this.#tasks[task].worlds, world, 'as given');
    offer('agent', this.#agentsOf(task), agent, 'the recording');
    input('seed').value = seed;
  }

  #choiceOf({ task, world, seed, agent }: Fields): Choice {
    const options = this.#options.get(task) ?? {};
    if (world === '') return { task, seed, agent, options };
    // A shipped level has no use for another map's tilesets and legend, but a preset keeps the planet's other options.
    const planet = typeof options.planet === 'object' ? options.planet : {};
    const named =
      this.#tasks[task]?.worldOption === 'map'
        ? { map: world, tilesets: null, legend: null }
        : { planet: { ...planet, preset: world } };
    return { task, seed, agent, options: { ...options, ...named } };
  }
}
