import type { SetupInfo, SourceSettings } from '../../pkg/core-types';

/** Each source of the settings by its name, with what it is sent. */
export function remoteSources(
  sources: SourceSettings[],
  info: SetupInfo,
): { id: string; name: string; receives?: string }[] {
  return sources.map((source, index) => {
    const kind = info.sources.find(({ kind }) => kind === source.kind);
    const name = ('name' in source && source.name) || (kind?.name ?? source.kind);
    return { id: `${index}`, name, receives: kind?.receives };
  });
}
