import type { DateOrder, ReadResult } from '../files/read';
import type { Channel } from './rpc';
import { Supervisor } from './supervisor';

export interface FileToRead {
  /** What messages call the file. It is also the id of a file that is one document. */
  name: string;
  bytes: Uint8Array;
  contentType?: string;
  url?: string;
  dateOrder?: DateOrder;
}

/** Reads each file in a worker that does nothing else, so that a read that hangs can be ended. */
export class Readers {
  private readonly all = new Set<Supervisor>();
  private spare?: Supervisor;

  constructor(private readonly spawn: () => Channel) {}

  async read(file: FileToRead, signal?: AbortSignal): Promise<ReadResult> {
    const reader =
      this.spare ??
      new Supervisor({
        spawn: this.spawn,
        introduce: async (worker) => void (await worker.call('introduce_reader', null)),
      });
    this.spare = undefined;
    this.all.add(reader);
    try {
      return (await reader.call('read', file, { signal })) as ReadResult;
    } finally {
      if (signal?.aborted || this.spare) {
        reader.close();
        this.all.delete(reader);
      } else this.spare = reader;
    }
  }

  close(): void {
    for (const reader of this.all) reader.close();
  }
}
