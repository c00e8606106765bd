// What the demo offers in place of a plain note of a failure.
import { ConfirmNames, type NamesHost } from '../../pkg/views/confirm-names';
import { FailureNote } from '../../pkg/views/failure-note';
import { type LanguageHost, LanguageOffer } from '../../pkg/views/language-offer';
import { type Mend, wantsLanguages } from '../../pkg/views/remedies';
import type { Engine } from './use-engine';

export function remediesOf(engine: Engine): Mend {
  const { models, names } = engine.plumbline;
  const languages: LanguageHost = {
    terms: async () => ({ bytes: await models.bytesToDownload({ otherLanguages: true }) }),
    async add() {
      await engine.perform((signal) => models.prepare({ otherLanguages: true, signal }));
      engine.changeSetup({ otherLanguages: true });
    },
    cancel: () => engine.job?.stop(),
  };
  const naming: NamesHost = {
    review: (id) => engine.perform((signal) => names.review({ id, signal }), { hidesNames: true }),
    confirm: ({ id, ...changes }) => names.confirm(id, changes),
  };
  return (failure, onMended) => {
    const { remedy, message: cause } = failure;
    if (remedy?.type === 'confirm_names') {
      const { id } = remedy;
      return <ConfirmNames key={id} host={naming} id={id} cause={cause} onConfirmed={onMended} />;
    }
    if (!wantsLanguages(failure) || !onMended) return undefined;
    return (
      <LanguageOffer
        host={languages}
        cause={cause}
        onAdded={onMended}
        showFailure={(failure) => <FailureNote failure={failure} />}
      />
    );
  };
}
