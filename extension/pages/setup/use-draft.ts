import { useEffect, useRef, useState } from 'preact/hooks';
import { callEngine } from '../../shared/engine';
import {
  loadPreferences,
  type Preferences,
  savePreferences,
  withLock,
} from '../../shared/preferences';
import { isSame, withChanges } from './merge';

interface State {
  /** Nothing, until the first run is finished. */
  saved?: Preferences;
  /** What the draft was before the user changed it. */
  base: Preferences;
  draft: Preferences;
}

interface DraftControl extends Omit<State, 'base'> {
  isChanged: boolean;
  setDraft: (change: (draft: Preferences) => Preferences) => void;
  /** Settings that the engine refuses do not take the place of those that worked. */
  apply: () => Promise<void>;
}

/** The settings as the form shows them: the saved ones, under the changes that are not saved yet. */
export function useDraft(first: () => State): DraftControl {
  const [state, setState] = useState(first);
  const { saved, base, draft } = state;
  const isChanged = useRef(false);
  isChanged.current = !isSame(base, draft);

  /** What was changed since `from` stays in the form. */
  const rebase = (latest: Preferences, from?: Preferences): void =>
    setState((now) => {
      if (!from && isSame(latest, now.saved)) return now;
      return {
        saved: latest,
        base: latest,
        draft: withChanges(from ?? now.base, now.draft, latest),
      };
    });

  useEffect(() => {
    const life = new AbortController();
    const refresh = (): void =>
      void withLock(loadPreferences).then(
        (latest) => latest && rebase(latest),
        // Saving names the fault.
        () => undefined,
      );
    addEventListener('focus', refresh, life);
    addEventListener('beforeunload', (event) => isChanged.current && event.preventDefault(), life);
    return () => life.abort();
  }, []);

  const apply = (): Promise<void> =>
    withLock(async () => {
      const earlier = await loadPreferences();
      const merged = withChanges(base, draft, earlier ?? base);
      await savePreferences(merged);
      try {
        await callEngine('apply_settings', null);
      } catch (error) {
        if (earlier) await savePreferences(earlier);
        throw error;
      }
      isChanged.current = false;
      rebase(merged, draft);
    });

  return {
    ...{ saved, draft, apply },
    isChanged: isChanged.current,
    setDraft: (change) => setState((now) => ({ ...now, draft: change(now.draft) })),
  };
}
