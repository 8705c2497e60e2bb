const INHERITED =
  process.platform === 'win32'
    ? /^(PATH|HOME|USERPROFILE|SYSTEMROOT|APPDATA|LOCALAPPDATA|TEMP|LANG|SSH_AUTH_SOCK)$/i
    : /^(PATH|HOME|LANG|LANGUAGE|LC_[A-Z]+|SSH_AUTH_SOCK)$/;

/** The host's own few variables, and those shown on the card. Nothing of the caller's comes through unseen. */
export function environmentWith(shown: Readonly<Record<string, string>>): Record<string, string | undefined> {
  const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name));
  return { ...Object.fromEntries(inherited.map(([name, value]) => [name.toUpperCase(), value])), ...shown };
}
