// Paste your numbers: three boxes, and what was understood of them.
import type { DescribedCamera, Numbers } from '../../picker/types.ts';
import { ROLE_NAMES } from '../paste/messages.ts';
import { mirrored, type Understood } from '../paste/read.ts';
import { BOXES } from '../paste/types.ts';
import { BLANK, type Case } from './case.ts';
import type { Consultation } from './consult.ts';
import { Editor, Menu, type FormProps } from './controls.tsx';
import { EXAMPLES, exampleOf } from './examples.ts';
import { useLanguage } from './language.ts';
import { TEXT } from './text.ts';

const SHAPES = {
  viewport: { rows: [1, 6], placeholder: '800 600' },
  camera: { rows: [3, 10], placeholder: 'position: 0 2 10\ntarget: 0 0 0\nfov: 60' },
  rays: { rows: [5, 10], placeholder: 'pixel: 600 150  origin: …  direction: …' },
} satisfies Record<string, { rows: [number, number]; placeholder: string }>;

const ASSUMED: DescribedCamera = { up: [0, 1, 0], near: 0.1, far: 1000 };
const DESCRIBED = ['position', 'target', 'up', 'fov', 'orthographicHeight', 'near', 'far'] as const;
const MOST_ROWS = 12;

const shown = (number: number) => String(Number(number.toPrecision(7)));
const listed = (value: number | Numbers) =>
  typeof value === 'number' ? shown(value) : Array.from(value, shown).join(', ');

function Matrix({ numbers }: { numbers: Numbers }) {
  const byRows = Array.from(numbers, (_, i) => numbers[4 * (i % 4) + (i >> 2)]);
  return (
    <div class="matrix">
      {byRows.map((number, i) => (
        <span key={i}>{Number(number.toPrecision(4))} </span>
      ))}
    </div>
  );
}

function CameraFacts({ camera }: Pick<Understood, 'camera'>) {
  const { say } = useLanguage();
  if ('view' in camera) {
    return (['view', 'projection'] as const).map((name) => (
      <div key={name}>
        <dt>
          {say(ROLE_NAMES[name])} <i>{say(TEXT.byRows)}</i>
        </dt>
        <dd>
          <Matrix numbers={camera[name]} />
        </dd>
      </div>
    ));
  }
  return DESCRIBED.map((name) => {
    const value = camera[name] ?? ASSUMED[name];
    if (value === undefined) return null;
    return (
      <div key={name}>
        <dt>
          {say(ROLE_NAMES[name])} {camera[name] === undefined && <i>{say(TEXT.assumed)}</i>}
        </dt>
        <dd>
          {listed(value)}
          {name === 'fov' && '°'}
        </dd>
      </div>
    );
  });
}

function Reading({ understood, given, change }: FormProps & { understood: Understood }) {
  const { say } = useLanguage();
  const { viewport, camera, samples, notes } = understood;
  const { x = 0, y = 0, width, height } = viewport;
  return (
    <section class="understood" aria-labelledby="understood">
      <h2 id="understood">{say(TEXT.understood)}</h2>
      {notes.map(({ text, otherwise }) => (
        <p class="note" key={text.en}>
          {say(text)}{' '}
          {otherwise && (
            <button type="button" onClick={() => change(otherwise.change)}>
              {say(otherwise.label)}
            </button>
          )}
        </p>
      ))}
      <dl>
        <div>
          <dt>{say(ROLE_NAMES.viewport)}</dt>
          <dd>
            {shown(width)} × {shown(height)}
          </dd>
        </div>
        {(x !== 0 || y !== 0) && (
          <div>
            <dt>{say(TEXT.corner)}</dt>
            <dd>{listed([x, y])}</dd>
          </div>
        )}
        <CameraFacts camera={camera} />
      </dl>
      <div class="scroller" tabIndex={0} role="group" aria-label={say(TEXT.rays)}>
        <table>
          <thead>
            <tr>
              {[TEXT.pixel, TEXT.origin, TEXT.direction].map((heading) => (
                <th key={heading.en}>{say(heading)}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {samples.slice(0, MOST_ROWS).map((sample, i) => (
              <tr key={i}>
                <td>
                  {listed([
                    sample.x,
                    given.pixels === 'top' ? sample.y : mirrored(sample.y, viewport),
                  ])}
                </td>
                <td>{sample.origin ? listed(sample.origin) : '–'}</td>
                <td>{listed(sample.direction)}</td>
              </tr>
            ))}
            {samples.length > MOST_ROWS && (
              <tr>
                <td colSpan={3}>+ {samples.length - MOST_ROWS}</td>
              </tr>
            )}
          </tbody>
        </table>
      </div>
    </section>
  );
}

export function NumbersForm({
  consultation,
  ...form
}: FormProps & { consultation?: Consultation }) {
  const { say } = useLanguage();
  const { given, change } = form;
  const { understood, fault } = consultation ?? {};
  // The reader's function is kept.
  const replace = (other?: Case) => form.replace({ ...other, code: given.code, lens: given.lens });
  const show = (name: string) => replace(EXAMPLES.find((each) => each.name.en === name)?.given);
  const hasMatrices = understood !== undefined && 'view' in understood.camera;
  return (
    <>
      <div class="row">
        <select
          aria-label={say(TEXT.examples)}
          value={exampleOf(given)?.name.en ?? ''}
          onChange={(event) => show(event.currentTarget.value)}
        >
          <option value="" disabled>
            {say(TEXT.ownCase)}
          </option>
          {EXAMPLES.map(({ name }) => (
            <option key={name.en} value={name.en}>
              {say(name)}
            </option>
          ))}
        </select>
        <button type="button" onClick={() => replace(BLANK)}>
          {say(TEXT.clear)}
        </button>
      </div>
      {BOXES.map((box) => (
        <Editor
          key={box}
          id={box}
          label={TEXT[box]}
          hint={TEXT[`${box}Hint`]}
          value={given[box]}
          fault={fault?.where === box ? fault : undefined}
          edit={(value) => change({ [box]: value })}
          {...SHAPES[box]}
        />
      ))}
      <div class="menus">
        <Menu name={hasMatrices ? 'depth' : 'handedness'} {...form} />
        <Menu name="pixels" {...form} />
      </div>
      {understood && <Reading understood={understood} {...form} />}
    </>
  );
}
