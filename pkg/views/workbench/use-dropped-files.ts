import type { RefObject } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { droppedFiles } from '../dropped';

/** Keeps a file that is dropped beside the mark from taking the page's place, and its work with it. */
export function useDropGuard(): void {
  useEffect(() => {
    const life = new AbortController();
    const guard = (event: DragEvent): void => {
      if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
    };
    addEventListener('dragover', guard, life);
    addEventListener('drop', guard, life);
    return () => life.abort();
  }, []);
}

/** While `shown` is in sight, takes the files that are dropped on the page and that nothing else takes. */
export function useDroppedFiles(shown: RefObject<Element>, onFiles: (files: File[]) => void): void {
  const latest = useRef(onFiles);
  latest.current = onFiles;
  useEffect(() => {
    const take = ({ dataTransfer, defaultPrevented }: DragEvent): void => {
      if (!dataTransfer?.files.length || defaultPrevented || !shown.current?.checkVisibility())
        return;
      const given = [...dataTransfer.files];
      droppedFiles(dataTransfer).then(
        (found) => latest.current(found.map(({ file }) => file)),
        // Their reader then names the folder that could not be opened.
        () => latest.current(given),
      );
    };
    document.addEventListener('drop', take);
    return () => document.removeEventListener('drop', take);
  }, [shown]);
}
