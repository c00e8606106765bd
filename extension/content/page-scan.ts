import type { Marker } from '../../pkg/page/marker';
import { Scanner } from '../../pkg/page/scanner';
import { call } from '../shared/connection';
import { askWhenShown } from './when-shown';

/** Feeds a scan that the background has started, and draws its marks. */
export class PageScan {
  private readonly lifetime = new AbortController();
  private readonly scanner: Scanner;

  constructor(
    readonly id: string,
    marker: Marker,
  ) {
    // If one of these fails the scan is gone, and `hold_scan` ends too.
    const ignore = (): void => undefined;
    call('hold_scan', id, {
      signal: this.lifetime.signal,
      onEvent: ({ part, marks }) => this.scanner.show(part, marks),
    })
      .catch(ignore)
      .finally(() => this.stop());
    let wasCut: boolean | undefined;
    this.scanner = new Scanner(marker, {
      onPart: (part) => void call('scan_part', { id, part }).catch(ignore),
      onRead: ({ isCut }) => {
        if (isCut !== wasCut) void call('scan_read', { id, isCut }).catch(ignore);
        wasCut = isCut;
      },
      onView: (view) => void call('scan_view', { id, ...view }).catch(ignore),
      onGone: (claimIds) => void call('scan_gone', { id, claimIds }).catch(ignore),
      // The user asked for the last article. The next is scanned only if its site is on her list.
      onNewArticle: () => {
        this.stop();
        askWhenShown();
      },
    });
  }

  get isLive(): boolean {
    return !this.lifetime.signal.aborted;
  }

  stop(): void {
    if (!this.isLive) return;
    this.lifetime.abort();
    this.scanner.stop();
  }
}
