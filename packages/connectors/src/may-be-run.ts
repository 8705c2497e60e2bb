const START_UP = /^(autostart|startup|systemd|launchagents|launchdaemons|cron.*|init\.d|profile\.d|s?bin)$/i;
const PROGRAM = /\.(sh|bash|zsh|command|desktop|service|plist|exe|bat|cmd|ps1|vbs|lnk|js|mjs|py|rb|pl)$/i;

/** Whether writing this there could make something run: a dot-path, a start-up folder or a program. */
export function mayBeRun(path: string, text: string, mode = 0): boolean {
  const isSpecialPlace = path.split(/[\\/]/).some((part) => part.startsWith('.') || START_UP.test(part));
  return isSpecialPlace || PROGRAM.test(path) || text.startsWith('#!') || (mode & 0o111) !== 0;
}
