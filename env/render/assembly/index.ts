export { castFromEye, castParallel } from './cameras';
export { setLight, setOverlay, setSky } from './light';
export { carve, openVolume, placeChunk, setBox, showVapour, surveyChunk } from './volume';
