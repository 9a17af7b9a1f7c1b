import * as searchTrees from '@datastructures-js/binary-search-tree';
import * as deques from '@datastructures-js/deque';
import * as graphs from '@datastructures-js/graph';
import * as heaps from '@datastructures-js/heap';
import * as linkedLists from '@datastructures-js/linked-list';
import * as priorityQueues from '@datastructures-js/priority-queue';
import * as queues from '@datastructures-js/queue';
import * as sets from '@datastructures-js/set';
import * as stacks from '@datastructures-js/stack';
import * as tries from '@datastructures-js/trie';

/** LeetCode makes globals of all that these export. */
export const preloaded = {
  deque: deques,
  heap: heaps,
  'linked-list': linkedLists,
  'priority-queue': priorityQueues,
  queue: queues,
  set: sets,
  stack: stacks,
};
export const onRequest = { 'binary-search-tree': searchTrees, graph: graphs, trie: tries };
