import { prepareHalos } from './trace';
import { prepareProfiles } from './vein';

export { spreadTrace } from './trace';
export { fillVein, findCore, shapeSingle, shapeVein } from './vein';

prepareProfiles();
prepareHalos();
