// doctor.html.
import { render } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Language } from '../../host/settings.ts';
import type { Both } from '../paste/types.ts';
import { Evidence, Verdict } from './answer.tsx';
import type { Case } from './case.ts';
import { FaultText, Segmented } from './controls.tsx';
import { exampleOf } from './examples.ts';
import { FunctionForm } from './function-form.tsx';
import { LanguageContext, languageOfAddress, useLanguage } from './language.ts';
import { NumbersForm } from './numbers-form.tsx';
import { TEXT } from './text.ts';
import { useAnswer, useCase, type Answered } from './use-case.ts';

function CopyLink({ caseKey, writeAddress }: { caseKey: string; writeAddress: () => void }) {
  const { say } = useLanguage();
  const [status, setStatus] = useState<{ text: Both; caseKey: string }>();
  async function copy() {
    writeAddress();
    try {
      await navigator.clipboard.writeText(location.href);
      setStatus({ text: TEXT.copied, caseKey });
    } catch {
      // There is no clipboard over plain HTTP, or without permission.
      setStatus({ text: TEXT.notCopied, caseKey });
    }
  }
  return (
    <div class="row share">
      <button type="button" onClick={() => void copy()}>
        {say(TEXT.copyLink)}
      </button>
      <span role="status">{status?.caseKey === caseKey && say(status.text)}</span>
    </div>
  );
}

function NoAnswer({ answer, way, ask }: { answer?: Answered; way: Case['way']; ask: () => void }) {
  const { say } = useLanguage();
  const fault = answer?.fault;
  if (!fault && way === 'numbers') return <h2>{say(TEXT.loading)}</h2>;
  const { where } = fault ?? {};
  const box = where && where !== 'download' && where !== 'code' && TEXT[where];
  return (
    <>
      <h2>{say(TEXT.waiting)}</h2>
      <p class="sentence">
        {box && <strong>{say(box)} · </strong>}
        {fault ? <FaultText fault={fault} /> : say(TEXT.notRun)}
      </p>
      {where === 'download' && (
        <button type="button" onClick={ask}>
          {say(TEXT.retry)}
        </button>
      )}
    </>
  );
}

function Doctor() {
  const { say, language } = useLanguage();
  const { given, notices, code, key, change, replace, writeAddress } = useCase(language);
  const { answer, isRunning, ask } = useAnswer(given, code, key);
  const panel = useRef<HTMLElement>(null);
  const form = useRef<HTMLElement>(null);
  const showAnswer = () => panel.current?.querySelector('h2')?.scrollIntoView({ block: 'nearest' });
  const isCurrent = answer?.key === key;
  const isOutdated = given.way === 'function' && answer !== undefined && !isCurrent;
  const isExample = answer?.given.way === 'numbers' && exampleOf(answer.given);
  const run = () => {
    if (!isRunning) void ask().then(({ fault }) => fault?.where === 'code' || showAnswer());
  };
  return (
    <>
      <button type="button" class="narrow to-form" onClick={() => form.current?.scrollIntoView()}>
        {say(TEXT.seeForm)}
      </button>
      <div role="alert">
        {notices.map((notice) => (
          <p class="note" key={notice.en}>
            {say(notice)}
          </p>
        ))}
      </div>
      <div class="columns">
        <section
          class={answer?.examination?.diagnosis.verdict === 'right' ? 'answer is-right' : 'answer'}
          aria-label={say(TEXT.answer)}
          aria-busy={isRunning || (given.way === 'numbers' && !isCurrent)}
          ref={panel}
        >
          <div aria-live="polite">
            <p class="kicker">
              {say(isOutdated ? TEXT.changed : isExample ? TEXT.workedCase : TEXT.answer)}
            </p>
            {answer?.examination ? (
              <Verdict examination={answer.examination} given={answer.given} />
            ) : (
              <NoAnswer answer={answer} way={given.way} ask={() => void ask()} />
            )}
          </div>
          {answer?.examination && <Evidence examination={answer.examination} />}
          <CopyLink caseKey={key} writeAddress={writeAddress} />
        </section>
        <section class="form" ref={form} aria-label={say(TEXT.yourCase)}>
          <Segmented<Case['way']>
            name="way"
            label={say(TEXT.ways)}
            value={given.way}
            options={[
              ['numbers', say(TEXT.numbers)],
              ['function', say(TEXT.function)],
            ]}
            choose={(way) => change({ way })}
          />
          {given.way === 'numbers' ? (
            <>
              <NumbersForm given={given} change={change} replace={replace} consultation={answer} />
              <button type="button" class="primary narrow" onClick={showAnswer}>
                {say(TEXT.seeAnswer)}
              </button>
            </>
          ) : (
            <FunctionForm
              given={given}
              change={change}
              replace={replace}
              code={code}
              fault={isCurrent && answer.fault?.where === 'code' ? answer.fault : undefined}
              isRunning={isRunning}
              run={run}
            />
          )}
        </section>
      </div>
    </>
  );
}

function Page() {
  const [language, setLanguage] = useState(languageOfAddress);
  useEffect(() => {
    document.documentElement.lang = language === 'zh' ? 'zh-Hans' : 'en';
    document.title = `${TEXT.title[language]} · raypick`;
  }, [language]);
  useEffect(() => addEventListener('popstate', () => setLanguage(languageOfAddress())), []);
  function choose(chosen: Language) {
    const address = new URL(location.href);
    address.searchParams.set('lang', chosen);
    history.replaceState(null, '', address);
    setLanguage(chosen);
  }
  return (
    <LanguageContext.Provider value={language}>
      <header>
        <a class="brand" href={`index.html?lang=${language}`}>
          <img src="icon.svg" alt="" width="24" height="24" />
          raypick
        </a>
        <a href={`tutorial.html?lang=${language}`}>{TEXT.tutorial[language]}</a>
        <Segmented<Language>
          name="language"
          label="Language 语言"
          value={language}
          options={[
            ['en', <span lang="en">English</span>],
            ['zh', <span lang="zh-Hans">中文</span>],
          ]}
          choose={choose}
        />
      </header>
      <main>
        <h1>{TEXT.title[language]}</h1>
        <p class="lead">{TEXT.lead[language]}</p>
        <Doctor />
      </main>
      <footer>
        <p>
          {TEXT.library[language]}{' '}
          <code lang="en">{"import { diagnose } from 'raypick/doctor'"}</code>
        </p>
        <a href="THIRD_PARTY_NOTICES.txt">{TEXT.licences[language]}</a>
      </footer>
    </LanguageContext.Provider>
  );
}

document.body.replaceChildren();
render(<Page />, document.body);
