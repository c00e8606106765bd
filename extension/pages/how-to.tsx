import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';

export function HowTo(): JSX.Element {
  const [shortcut, setShortcut] = useState<string>();
  useEffect(() => {
    void chrome.commands
      .getAll()
      .then((commands) =>
        setShortcut(commands.find(({ name }) => name === 'check-claim')?.shortcut),
      );
  }, []);
  return (
    <>
      Select a sentence or a paragraph, right-click it and choose <strong>Check claim</strong>
      {shortcut && (
        <>
          , or press <kbd>{shortcut}</kbd>
        </>
      )}
      .
    </>
  );
}
