export { addBias, passBack } from './activation';
export { descend } from './adam';
export { accumulate, addBytes, addFloats, addRows, multiply } from './sparse';
