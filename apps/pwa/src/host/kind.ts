/** The host marks the page that it serves, and the mark is cached with it. Whether a host answers never decides this. */
export const isHosted = 'hosted' in document.documentElement.dataset;
