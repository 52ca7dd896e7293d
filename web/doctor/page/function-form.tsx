// Write your function: an editor, and the camera that the function is tried with.
import type { Fault } from './consult.ts';
import { Editor, Menu, type FormProps } from './controls.tsx';
import { useLanguage } from './language.ts';
import { TEXT } from './text.ts';

interface Props extends FormProps {
  code: string;
  fault: Fault | undefined;
  isRunning: boolean;
  run: () => void;
}

export function FunctionForm({ code, fault, isRunning, run, ...form }: Props) {
  const { say } = useLanguage();
  return (
    <>
      <Editor
        id="code"
        label={TEXT.code}
        hint={TEXT.codeHint}
        value={code}
        rows={[22, 22]}
        fault={fault}
        edit={(value) => form.change({ code: value })}
        onKeyDown={(event) => {
          if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) run();
        }}
      />
      <div class="row">
        <button
          type="button"
          class="primary"
          aria-disabled={isRunning}
          aria-keyshortcuts="Control+Enter"
          onClick={run}
        >
          {say(isRunning ? TEXT.running : TEXT.run)}
        </button>
        <button type="button" onClick={() => form.replace({ code: undefined })}>
          {say(TEXT.reset)}
        </button>
      </div>
      <p class="hint">{say(TEXT.apart)}</p>
      <div class="menus">
        <Menu name="handedness" {...form} />
        <Menu name="lens" {...form} />
      </div>
    </>
  );
}
