import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Deliberation } from '../record';
import { speechesOf } from './speeches';

/** They tell apart the speakers who have to share a voice. */
const PITCHES = [1, 0.7, 1.3, 0.55, 1.5, 0.85, 1.15];

/** The others send the text to a server. */
function localVoices(language: string): SpeechSynthesisVoice[] {
  const voices = globalThis.speechSynthesis?.getVoices() ?? [];
  return voices.filter(
    ({ localService, lang }) => localService && lang.split(/[-_]/)[0] === language,
  );
}

export function Listen({ report }: { report: Deliberation }): JSX.Element {
  const [isReading, setIsReading] = useState(false);
  const [remark, setRemark] = useState('');
  // The first call makes the browser load its voices.
  useEffect(() => void localVoices(report.language), [report.language]);
  useEffect(() => {
    if (!isReading) return;
    const voices = localVoices(report.language);
    const speeches = speechesOf(report);
    const speakers = [...new Set(speeches.map(({ speaker }) => speaker))];
    let isOver = false;
    const end = (why = ''): void => {
      if (isOver) return;
      setIsReading(false);
      setRemark(why);
    };
    if (voices.length === 0)
      return end(
        'This browser has no local voice for this language. Others would send the text away.',
      );
    setRemark(
      voices.length < speakers.length ? 'Some speakers share a voice, at another pitch.' : '',
    );
    const read = (index: number): void => {
      const speech = speeches[index];
      if (isOver || !speech) return end();
      const place = speakers.indexOf(speech.speaker);
      const utterance = Object.assign(new SpeechSynthesisUtterance(speech.text), {
        voice: voices[place % voices.length],
        pitch: PITCHES[Math.floor(place / voices.length)] ?? 1,
        onend: () => read(index + 1),
        onerror: ({ error }: SpeechSynthesisErrorEvent) => end(`The voice stopped (${error}).`),
      });
      speechSynthesis.speak(utterance);
    };
    read(0);
    const silence = (): void => {
      isOver = true;
      removeEventListener('pagehide', silence);
      speechSynthesis.cancel();
    };
    addEventListener('pagehide', silence);
    return silence;
  }, [isReading]);
  const toggle = (): void => {
    setRemark('');
    setIsReading(!isReading);
  };
  return (
    <>
      <button onClick={toggle}>{isReading ? 'Stop listening' : 'Listen'}</button>
      <span class="facts outcome" aria-live="polite">
        {remark}
      </span>
    </>
  );
}
