/** How an action can go. `info.action_result` is the number of one of these. */
import { numbered } from './table.ts';

export const RESULTS = ['ok', 'blocked', 'no_target', 'needs_tool', 'needs_items', 'needs_table', 'no_room'] as const;
export type ActionResult = (typeof RESULTS)[number];
export const RESULT = numbered(RESULTS);
