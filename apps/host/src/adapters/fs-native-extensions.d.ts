// Version 1.6 ships types, but crashes Node 20 when it loads.
declare module 'fs-native-extensions' {
  export function tryLock(fd: number, offset: number, length: number, options: { shared: boolean }): boolean;
}
