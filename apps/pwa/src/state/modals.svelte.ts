/** A modal dialog makes the rest of the page inert, so the Hide button moves into it. */
export const modals = $state({ open: 0 });
