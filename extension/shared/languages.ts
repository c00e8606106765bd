// The optional download for other languages.
import type { Adding, LanguageTerms } from '../../pkg/views/language-offer';

export interface LanguageCalls {
  language_terms: { input: null; output: LanguageTerms };
  /** It goes on when its caller leaves. What could not be read is then checked again. */
  add_languages: { input: null; output: void };
  cancel_languages: { input: null; output: void };
  watch_languages: { input: null; output: void; event: Adding | null };
  /** Switches them off, and deletes the models. */
  remove_languages: { input: null; output: void };
}
