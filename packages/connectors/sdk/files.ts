// Paths are absolute, start with `~/`, or are relative to the capability's first declared path.
import { requestBlock, takeAnswer } from './exchange';
import { blockLength, freeBlock, hostListFolder, hostReadFile, hostWriteFile } from './imports';
import { Json } from './json/value';

export class FolderEntry {
  constructor(
    readonly name: string,
    readonly isFolder: bool,
  ) {}
}

function pathBlock(path: string): u64 {
  return requestBlock(Json.object().set('path', path));
}

export function readFile(path: string): string {
  return takeAnswer(hostReadFile(pathBlock(path)))
    .get('text')
    .asString();
}

/** Gives `null`, for next to no fuel, when the file takes more than `maxBytes` as JSON. */
export function readFileWithin(path: string, maxBytes: i32): string | null {
  const answer = hostReadFile(pathBlock(path));
  if (i32(blockLength(answer)) <= maxBytes) return takeAnswer(answer).get('text').asString();
  freeBlock(answer);
  return null;
}

export function listFolder(path: string): FolderEntry[] {
  const entries = takeAnswer(hostListFolder(pathBlock(path)))
    .get('entries')
    .asArray();
  return entries.map<FolderEntry>(
    (entry: Json) => new FolderEntry(entry.get('name').asString(), entry.get('isFolder').asBool()),
  );
}

/** Gives the path that was written. */
export function writeFile(path: string, text: string, append: bool = false): string {
  const request = Json.object().set('path', path).set('text', text).set('append', append);
  return takeAnswer(hostWriteFile(requestBlock(request)))
    .get('path')
    .asString();
}
