// All that runs unasked on a site that is scanned automatically. A tab that is never shown costs nothing.
import { askWhenShown } from './when-shown';

askWhenShown();
addEventListener('pageshow', ({ persisted }) => persisted && askWhenShown());
