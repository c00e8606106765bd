const FULL = 'the disk is full';
const FORBIDDEN = 'you have no permission';

const CAUSES: Record<string, string> = {
  ENOSPC: FULL,
  EDQUOT: FULL,
  EFBIG: FULL,
  EACCES: FORBIDDEN,
  EPERM: FORBIDDEN,
  EROFS: 'the disk is read-only',
  ENOENT: 'its folder does not exist',
};

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

/** Why a write failed, in words. */
export function causeOf(error: unknown): string {
  return CAUSES[codeOf(error) ?? ''] ?? `the system reports ${codeOf(error) ?? String(error)}`;
}
