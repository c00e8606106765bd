import { expect, test, vi } from 'vitest';

vi.stubGlobal('chrome', {});
const { grantFor } = await import('../../extension/shared/host-access');

const failure = { kind: 'network', message: 'https://a.example/ is down.', next_step: '' } as const;

test("access is offered by a failure's remedy, and never by its wording", () => {
  const origins = (remedy) => grantFor({ ...failure, remedy })?.origins;
  expect(origins(undefined)).toBeUndefined();
  expect(origins({ type: 'allow_link', url: 'https://b.example/c' })).toEqual([
    'https://b.example/*',
  ]);
  expect(origins({ type: 'allow_link', url: 'https://*.example/' })).toBeUndefined();
  expect(origins({ type: 'allow_models', mirror: 'http://m.example:8' })).toEqual([
    'http://m.example/*',
  ]);
  expect(origins({ type: 'allow_models', mirror: null })).toContain('https://*.hf.co/*');
});
