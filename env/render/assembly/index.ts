export { castFromEye } from './eye';
export { setLight, setOverlay, setSky } from './light';
export { castParallel } from './parallel';
export { carve, openVolume, placeChunk, setBox, showWeather, surveyChunk } from './volume';
