import { refuseOversized } from '../../pkg/files/content';
import { spawnWebWorker } from '../../pkg/runtime/browser';
import { Readers } from '../../pkg/runtime/readers';
import type { WorkbenchHost } from '../../pkg/views/workbench/host';
import { callEngine } from '../shared/engine';
import { askAccess } from '../shared/host-access';

// A file is read here, since only its text need go to the engine.
const readers = new Readers(() => spawnWebWorker('worker.js'));

export function sourceReader(isPrivate: boolean): WorkbenchHost['read'] {
  return async (source, signal, onPage) => {
    if (typeof source === 'string') {
      // A permission is stored, and would tell what a private window has read.
      if (!isPrivate) await askAccess([source]);
      return { documents: [await callEngine('read_url', source, { signal })], problems: [] };
    }
    const { name, size, type: contentType } = source;
    refuseOversized(name, size);
    const bytes = new Uint8Array(await source.arrayBuffer());
    return readers.read({ name, bytes, contentType }, signal, onPage);
  };
}
