import { listOf, sourceTextOf, textOf } from './arguments';
import { documentOf } from './library';
import type { Session } from './session';
import type { Plumbline } from './types';

export function namesOf({ run }: Session): Plumbline['names'] {
  return {
    async review({ id, interviews, signal } = {}) {
      const documents =
        interviews &&
        listOf('interviews', interviews).map((item, index) =>
          documentOf(sourceTextOf(`interviews[${index}]`, item)),
        );
      return run('review_names', { id, documents }, { signal });
    },
    async confirm(id, { add = [], remove = [], signal } = {}) {
      const confirmation = {
        id: textOf('id', id),
        add: listOf('add', add).map((name) =>
          typeof name === 'string' ? { name, kind: 'person' as const } : name,
        ),
        remove: listOf('remove', remove),
      };
      await run('confirm_names', confirmation, { signal });
    },
  };
}
