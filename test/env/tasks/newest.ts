const nameOf = (id: string): string => id.replace(/-v\d+$/, '');
const versionOf = (id: string): number => Number(id.slice(nameOf(id).length + '-v'.length));

/** Of some task ids, the newest version of each task. The pins in test/release keep the older ones as they were. */
export const newestOf = (ids: readonly string[]): string[] =>
  ids.filter((id) => !ids.some((other) => nameOf(other) === nameOf(id) && versionOf(other) > versionOf(id)));
