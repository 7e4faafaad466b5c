import { testClaims } from './claims.ts';

testClaims(10_000, 1000);
