export { blank, look } from './sight';
export { summarise } from './summary';
export { tally } from './tally';
