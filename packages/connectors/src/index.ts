export { ConnectorService } from './service.ts';
export type { Files, World } from './world.ts';
