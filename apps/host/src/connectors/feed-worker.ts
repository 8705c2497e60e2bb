import { parentPort, workerData } from 'node:worker_threads';
import { readFeed } from '@sayso/connectors/feed';

// A server chooses this XML, so it is parsed where it can be killed and cannot hold up the host.
parentPort?.postMessage(readFeed(workerData as string));
