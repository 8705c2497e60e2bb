export type { Errand, Flow } from './broker.ts';
export { ConnectorService } from './service.ts';
export type { Answer, Files, World } from './world.ts';
