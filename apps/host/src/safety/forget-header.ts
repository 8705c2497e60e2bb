/** Not "cookies": those ignore ports, and so belong to other programs on localhost. */
export const FORGET_HEADER = ['clear-site-data', '"cache", "storage"'] as const;
