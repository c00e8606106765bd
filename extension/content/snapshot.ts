// Runs in a tab that the user chose as evidence.
import { snapshot } from '../../pkg/page/snapshot';
import type { ShownPage } from '../shared/read-tab';

/** The build makes this the script's value. The viewer of a PDF has no text in its page. */
export const shown: ShownPage | undefined =
  document.contentType === 'application/pdf'
    ? undefined
    : { ...snapshot(), url: location.href, isHtml: document.contentType.includes('html') };
