import type { ClickedPicture, PictureCalls } from '../shared/picturing';
import type { Handlers } from './watch';

/** For a panel that was closed before it had loaded. */
const LONGEST_HOLD_MS = 60_000;

export function pictureHandlers(onHeld: (windowId: number) => void): Handlers<keyof PictureCalls> {
  const held = new Map<number, ClickedPicture>();
  return {
    hold_picture({ windowId, picture }) {
      held.set(windowId, picture);
      setTimeout(() => held.get(windowId) === picture && held.delete(windowId), LONGEST_HOLD_MS);
      onHeld(windowId);
    },
    take_picture(windowId) {
      const picture = held.get(windowId) ?? null;
      held.delete(windowId);
      return picture;
    },
  };
}
