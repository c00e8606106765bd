import type { JSX } from 'preact';
import type { CrossrefSettings } from '../../../pkg/core-types';
import { Choice, Field, Section } from './controls';

export function Crossref(props: {
  crossref: CrossrefSettings | undefined;
  onChange: (crossref: CrossrefSettings | undefined) => void;
}): JSX.Element {
  const { crossref, onChange } = props;
  return (
    <Section title="Retractions and funders" about="A retracted paper supports nothing.">
      <Choice
        name="Ask Crossref about papers"
        about="It is sent the DOI of each paper that is found relevant."
        checked={!!crossref}
        onChange={(isOn) => onChange(isOn ? {} : undefined)}
      />
      {crossref && (
        <div class="source">
          <Field
            name="Your e-mail, if you like"
            type="email"
            value={crossref.mailto}
            hint="Crossref allows more requests to those who give one."
            onInput={(mailto) => onChange({ ...crossref, mailto })}
          />
        </div>
      )}
    </Section>
  );
}
