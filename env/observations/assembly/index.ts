export { summarise } from './summary';
export { tally } from './tally';
