export { planeNoise, solidNoise } from './noise';
export { cementLoose, settle } from './settle';
