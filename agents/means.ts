export const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

/** The mean under each name of the first record. */
export const meanByName = (records: readonly Record<string, number>[]): Record<string, number> =>
  Object.fromEntries(Object.keys(records[0] ?? {}).map((name) => [name, mean(records.map((record) => record[name]))]));
