import { testClaims } from './claims.ts';

testClaims(2000, 50);
