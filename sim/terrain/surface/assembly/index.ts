export {
  addGroundToBounds,
  flagBiome,
  setBounds,
  setSurfaceDepth,
  testFlags,
  testGradient,
  testHeight,
  testRange,
  testStoneDepth,
} from './conditions';
export { highestLayer, lowestLayer, narrow, paint, paintBands, select } from './masks';
export { addOctave } from './noise';
export { scan, scanCeilings } from './scan';
