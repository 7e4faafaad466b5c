/** How an episode ended for a body, in words. */
import { Body } from '../../../env/rules/body.ts';
import { applyVitals, type Vital } from '../../../env/rules/vitals.ts';
import type { Scene } from '../../../env/tasks/task.ts';

/** By vital, where its name does not say it. */
const CAUSES: Record<string, string> = {
  breath: 'lack of air',
  body_heat: 'cold or heat',
  depth: 'the pressure of deep water',
  hot_floor: 'a hot floor',
  fall: 'a fall',
};

/** No state holds what hurt a body, so a copy of it lives through its last tick again, with its fall. */
function harmsTo(scene: Scene, body: Body): string[] {
  const harms: string[] = [];
  const effects = scene.rules.vitals.map(({ name, apply }): Vital['apply'] => (_scene, copy, exposure) => {
    if (apply(scene, copy, exposure) > 0) harms.push(CAUSES[name] ?? name);
    return 0;
  });
  const watched = Object.create(scene, { rules: { value: { effects } } });
  applyVitals(
    watched,
    Object.assign(new Body(body.index, scene.rules), structuredClone(body), { y: body.y + body.fell }),
  );
  return harms;
}

/** Empty while the episode goes on. */
export function outcomeOf(scene: Scene, body: Body): string {
  if (body.success) return 'Success';
  if (!body.terminated) return body.truncated ? 'Out of time' : '';
  if (body.health === 0) {
    const harms = harmsTo(scene, body);
    return harms.length > 0 ? `Died of ${harms.join(' and ')}` : 'Died';
  }
  const broken = scene.objective?.parts.find(({ isNever, isMet }) => isNever && isMet);
  return broken ? `Failure: ${broken.text}` : 'Failure';
}
