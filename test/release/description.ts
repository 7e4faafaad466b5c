/** What an env says of itself before any step. */
import { makeParallel } from '../../index.ts';
import { Digest, OBSERVATIONS } from './trajectory.ts';

export const DESCRIPTION_PINS = new URL('descriptions.json', import.meta.url);

/** The long lists become digests. Later releases may append materials, and add fields to `info` and to the options. */
export function descriptionOf(id: string, materialCount?: number) {
  const { task, goal, maxSteps, bodies, window, planet, info, options, materials, ...lists } =
    makeParallel(id).describe();
  const { actions, actionResults, impurities, channels, self, flat, celsius } = lists;
  const known = materials.slice(0, materialCount);
  const digests = Object.entries({
    actions,
    actionResults,
    impurities,
    channels,
    self,
    flat,
    celsius,
    materials: known,
  });
  const spaces = OBSERVATIONS.map((observation) => {
    const { actionSpace, observationSpace } = makeParallel(id, { observation });
    return [observation, [actionSpace, observationSpace]] as const;
  });
  const digested = (entries: (readonly [string, unknown])[]) =>
    Object.fromEntries(entries.map(([name, value]) => [name, new Digest().add(value).end()]));
  return {
    ...{ task, goal, maxSteps, bodies, window, planet, options },
    info: Object.fromEntries(info.map(({ name, type }) => [name, type])),
    materialCount: known.length,
    lists: digested(digests),
    spaces: digested(spaces),
  };
}
