/** Why the host closed a socket. Any other code means that the host was lost. */
export const CLOSE_LOCKED = 4001;
export const CLOSE_REFUSED = 4002;
