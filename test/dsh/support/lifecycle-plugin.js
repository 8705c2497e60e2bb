// A DSH plugin for the tests. DSH's web API cannot dispose a session or take it out of its workspace.
export const inject = ['agents', 'workspaceRegistry', 'webServer'];

export function apply(dsh) {
  const handles = new Map();
  const steps = {
    async create(sessionId, workspace) {
      handles.set(sessionId, await dsh.agents.create({ sessionId, meta: { cwd: workspace.path } }));
      await workspace.attachSession(sessionId);
    },
    dispose: (sessionId) => handles.get(sessionId).dispose(),
    attach: (sessionId, workspace) => workspace.attachSession(sessionId),
    detach: (sessionId, workspace) => workspace.detachSession(sessionId),
  };
  async function handler(request, response) {
    const [step, sessionId] = request.url.split('/').slice(2);
    try {
      await steps[step](sessionId, dsh.workspaceRegistry.list()[0]);
      response.end();
    } catch (error) {
      response.writeHead(500).end(error.stack);
    }
  }
  dsh.effect(() => dsh.webServer.register({ kind: 'prefix', path: '/lifecycle', handler }));
}
