import './abort';

export { fail, input, output } from './action';
export { bytesReceived } from './blocks';
export { openPage, runCommand, CommandResult } from './desktop';
export { listFolder, readFile, readFileWithin, writeFile, FolderEntry } from './files';
export { Feed, FeedItem, FeedResponse, JsonResponse, Request, TextResponse } from './http';
export { parse } from './json/parse';
export { Json, Kind } from './json/value';
export { stringify } from './json/write';
export { getState, setState } from './state';
