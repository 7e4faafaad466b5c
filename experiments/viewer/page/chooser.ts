/** The task, world, seed and player: in the page's header, and in its URL. */
import { mergeOptions } from '../../../env/core/merge-options.ts';
import type { EnvOptions } from '../../../env/options.ts';
import type { Catalogue, Choice, Opening, Start } from '../messages.ts';
import { byId, input, offer } from './dom.ts';

const FIELDS = ['task', 'world', 'seed', 'agent'] as const;
type Fields = Record<(typeof FIELDS)[number], string>;

/** The world that the command line's options make. */
const GIVEN = 'as given';

export class Chooser {
  readonly #tasks: Catalogue['tasks'];
  readonly #start: Start;
  /** By task and name, the options of each world that came from the command line or from a file. */
  readonly #own = new Map<string, Map<string, EnvOptions>>();
  #shown: Fields;

  constructor({ tasks }: Catalogue, start: Start, begin: (choice: Choice) => void, handTo: (agent: string) => void) {
    this.#tasks = tasks;
    this.#start = start;
    if (Object.keys(start.options).length > 0) this.#own.set(start.task, new Map([[GIVEN, start.options]]));
    // Should the URL name something that does not exist, these are still there to choose from.
    this.#shown = this.#choiceOf({ ...start, world: '' });
    this.refill();
    // Each task starts on its own world.
    byId('task').addEventListener('change', () => offer('world', [], ''));
    for (const id of ['task', 'world', 'seed']) byId(id).addEventListener('change', () => begin(this.chosen));
    byId('agent').addEventListener('change', () => handTo(input('agent').value));
  }

  /** What the header shows. A world or an agent that the task lacks gives way to the default. */
  get chosen(): Choice {
    const [task, world, seed, agent] = FIELDS.map((id) => input(id).value);
    const known = this.#agentsOf(task).includes(agent);
    return this.#choiceOf({ task, world, seed: seed.trim(), agent: known ? agent : 'keyboard' });
  }

  /** What the URL names, with the command line's choice for the rest. */
  addressed(query: URLSearchParams): Choice {
    const task = query.get('task') ?? this.#start.task;
    return this.#choiceOf({
      task,
      world: query.get('world') ?? '',
      seed: query.get('seed') ?? this.#start.seed,
      agent: query.get('agent') ?? (task === this.#start.task ? this.#start.agent : 'keyboard'),
    });
  }

  show(opening: Opening): void {
    const { task, world, options, recording } = opening;
    if (!this.#tasks[task].worlds.has(world) && world !== GIVEN) {
      this.#own.set(task, (this.#own.get(task) ?? new Map()).set(world, options));
    }
    this.#shown = opening;
    this.refill();
    byId('episodes').hidden = !recording || recording.episodes === 1;
    if (recording) Object.assign(input('episode'), { max: recording.episodes, value: recording.episode + 1 });
    this.#address();
  }

  /** A key takes an episode over without the header's knowing. */
  showAgent(agent: string): void {
    if (agent === this.#shown.agent) return;
    this.#shown = { ...this.#shown, agent };
    offer('agent', this.#agentsOf(this.#shown.task), agent, 'the recording');
    this.#address();
  }

  /** Shows the present episode, as after a choice that was refused. */
  refill(): void {
    const { task, world, seed, agent } = this.#shown;
    offer('task', Object.keys(this.#tasks), task);
    offer('world', this.#worldsOf(task), world);
    offer('agent', this.#agentsOf(task), agent, 'the recording');
    input('seed').value = seed;
  }

  #address(): void {
    const shown = this.#shown;
    history.replaceState(
      null,
      '',
      `?${new URLSearchParams(FIELDS.filter((id) => shown[id]).map((id) => [id, shown[id]]))}`,
    );
  }

  #agentsOf(task: string): string[] {
    const { agents } = this.#tasks[task];
    return task === this.#start.task && this.#start.agent === 'trained' ? [...agents, 'trained'] : agents;
  }

  /** The default is the first. */
  #worldsOf(task: string): string[] {
    const own = [...(this.#own.get(task)?.keys() ?? [])];
    const shipped = Object.hasOwn(this.#tasks, task) ? this.#tasks[task].worlds.keys() : [];
    return [...new Set([...own.filter((name) => name === GIVEN), ...shipped, ...own])];
  }

  #choiceOf({ task: typed, world: named, seed, agent }: Fields): Choice {
    // An id without its version names the newest, which the catalogue has first.
    const task = Object.keys(this.#tasks).find((id) => id === typed || id.startsWith(`${typed}-v`)) ?? typed;
    const worlds = this.#worldsOf(task);
    const world = worlds.includes(named) ? named : (worlds[0] ?? '');
    const own = this.#own.get(task);
    const shipped = worlds.length > 0 ? this.#tasks[task].worlds.get(world) : undefined;
    return { task, world, seed, agent, options: own?.get(world) ?? mergeOptions(own?.get(GIVEN) ?? {}, shipped ?? {}) };
  }
}
