// The page's state: the case, which the address follows, and the doctor's answer to it.
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Language } from '../../host/settings.ts';
import { MAX_CHARACTERS } from '../paste/read.ts';
import { PROBLEMS } from '../paste/messages.ts';
import { caseIn, fragmentOf, type Case } from './case.ts';
import { consultFunction, consultNumbers, type Consultation } from './consult.ts';
import { EXAMPLES } from './examples.ts';

/** Put here by web/doctor/build.ts. */
declare const LISTINGS: Record<Language, string>;

/** Long enough not to answer every key, or to ask too much of the browser's history. */
const PAUSE_MS = 300;

function opened() {
  const { given = EXAMPLES[0].given, notices } = caseIn(location.hash);
  return { given, notices, isEdited: false };
}

export function useCase(language: Language) {
  const [{ given, notices, isEdited }, setState] = useState(opened);
  const code = given.code ?? LISTINGS[language];
  const fragment = fragmentOf(given, LISTINGS[language]);
  const writeAddress = () => history.replaceState(null, '', fragment);

  useEffect(() => {
    const reopen = () => setState(opened());
    addEventListener('hashchange', reopen);
    return () => removeEventListener('hashchange', reopen);
  }, []);
  useEffect(() => {
    const timer = isEdited ? setTimeout(writeAddress, PAUSE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [fragment, isEdited]);

  const change = (changes: Partial<Case>) =>
    setState((state) => ({ given: { ...state.given, ...changes }, notices: [], isEdited: true }));
  function replace(changes: Partial<Case>) {
    const next = fragmentOf({ ...given, ...changes }, LISTINGS[language]);
    writeAddress();
    if (next !== fragment) history.pushState(null, '', next);
    change(changes);
  }
  // The language changes the listing's comments, and so the fragment, but not the case.
  const key = fragmentOf(given, LISTINGS.en);
  return { given, notices, code, key, change, replace, writeAddress };
}

/** A consultation, and the case that it is about. */
export interface Answered extends Consultation {
  given: Case;
  key: string;
}

/** Numbers are answered as they change. A function is run only by `ask`. */
export function useAnswer(given: Case, code: string, key: string) {
  const [answers, setAnswers] = useState<Partial<Record<Case['way'], Answered>>>({});
  const [isRunning, setRunning] = useState(false);
  const latest = useRef({ numbers: 0, function: 0 });

  function consult(): Promise<Consultation> | Consultation {
    if (given.way === 'numbers') return consultNumbers(given);
    if (code.length <= MAX_CHARACTERS) return consultFunction(given, code);
    return { fault: { text: PROBLEMS.tooLong(MAX_CHARACTERS), where: 'code' } };
  }

  async function ask(): Promise<Consultation> {
    const { way } = given;
    const turn = ++latest.current[way];
    if (way === 'function') setRunning(true);
    const consultation = await consult();
    if (turn === latest.current[way]) {
      setAnswers((all) => ({ ...all, [way]: { ...consultation, given, key } }));
      if (way === 'function') setRunning(false);
    }
    return consultation;
  }

  useEffect(() => {
    if (given.way !== 'numbers') return undefined;
    const timer = setTimeout(() => void ask(), answers.numbers ? PAUSE_MS : 0);
    return () => clearTimeout(timer);
  }, [key]);

  return { answer: answers[given.way], isRunning, ask };
}
