export { Assistant } from './assistant.ts';
export type { PostToModel } from './guarded-call.ts';
