import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ZoteroSettings } from '../../../pkg/core-types';
import { askAccess } from '../../shared/host-access';
import { Choice, Field } from '../setup/controls';

export function Zotero({ onAdd }: { onAdd: (settings: ZoteroSettings) => void }): JSX.Element {
  const [settings, setSettings] = useState<ZoteroSettings>({ local: true });
  const { local, key, group, collection } = settings;
  const edit = (change: ZoteroSettings): void => setSettings({ ...settings, ...change });
  const address = local ? 'http://localhost' : 'https://api.zotero.org';
  return (
    <form
      class="fields zotero"
      onSubmit={(event) => {
        event.preventDefault();
        void askAccess([address]).then(() => onAdd(settings));
      }}
    >
      <Choice
        name="From the Zotero app on this computer"
        about="In Zotero's advanced settings, let other applications communicate with it. Untick this to read from zotero.org."
        checked={!!local}
        onChange={(local) => edit({ local, key: undefined })}
      />
      {!local && (
        <Field
          name="Zotero key"
          type="password"
          value={key}
          required={!group}
          hint="It goes to zotero.org alone, and is not saved with your settings."
          onInput={(key) => edit({ key })}
        />
      )}
      <Field
        name="Group number, for a group's library"
        type="text"
        value={group}
        onInput={(group) => edit({ group })}
      />
      <Field
        name="Key of one Zotero collection"
        type="text"
        value={collection}
        placeholder="All items"
        onInput={(collection) => edit({ collection })}
      />
      <div class="actions">
        <button>Add from Zotero</button>
        <span class="hint">
          The browser will ask you to let Plumbline reach {new URL(address).host}.
        </span>
      </div>
    </form>
  );
}
