// A task that is learnt in a second, with episodes that terminate and episodes that are truncated.
export default {
  id: 'AboutTurn-v0',
  goal: 'After three steps, face the plot.',
  maxSteps: 5,
  defaults: { planet: { preset: 'void', size: 1, height: 16 }, window: [3, 3, 3] },
  setup({ bodies: [body], plots, random }) {
    const facing = random.int(4);
    Object.assign(body, { x: 8, y: 1, z: 8, facing: (facing + 2) % 4 });
    plots.push({ x: 8 + [0, 5, 0, -5][facing], y: 1, z: 8 + [-5, 0, 5, 0][facing] });
    return { facing };
  },
  // A body that does not face it plays on until it is cut short.
  outcome: ({ steps }, { facing }, body) => (steps === 3 && body.facing === facing ? 'success' : undefined),
};
