export { fillGround } from './ground';
export { planeNoise, solidNoise } from './noise';
export { cementLoose, settle } from './settle';
export { limitSteps } from './steps';
