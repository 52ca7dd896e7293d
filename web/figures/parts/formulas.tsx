// The article's formulas with one pick's numbers in them, for figures and the working panel.
import type { Explanation, SphereWorking, TriangleWorking, Viewport } from '../../picker/types.ts';
import { Formula } from './controls.tsx';
import { digits } from './words.ts';

type Steps = Omit<Explanation, 'tests' | 'hit'>;

const tex = String.raw;

/** Without the zeros that a whole pixel would trail. */
function pixels(value: number): string {
  return String(Number(value.toFixed(1)));
}

export function column(values: readonly number[]): string {
  return tex`\matrix{${values.map((value) => digits(value)).join(tex` \\ `)}}`;
}

export function Centring({ working, viewport }: { working: Steps; viewport: Viewport }) {
  const { x = 0, y = 0, width, height } = viewport;
  const share = (axis: 0 | 1, corner: number, size: number) =>
    tex`\frac{2(\pixel{${pixels(working.pixel[axis])}} - ${pixels(corner)})}{${pixels(size)}}`;
  const [px, py] = working.ndc.map((value) => digits(value));
  return (
    <Formula
      tex={tex`\centred{p_x} = ${share(0, x, width)} - 1 = \centred{${px}} \quad
        \centred{p_y} = 1 - ${share(1, y, height)} = \centred{${py}}`}
    />
  );
}

export function Unprojecting({ working: { ndc, projectionScale, viewRay } }: { working: Steps }) {
  const [x, y] = [0, 1].map(
    (i) => tex`\centred{${digits(ndc[i])}} / ${digits(projectionScale[i])}`,
  );
  const divided = tex`\matrix{${x} \\ ${y} \\ ${digits(viewRay.direction[2], 0)}}`;
  return <Formula tex={tex`\view{\vec{v}} = ${divided} = \view{${column(viewRay.direction)}}`} />;
}

export function Quadratic({ sphere: { a, b, c, discriminant } }: { sphere: SphereWorking }) {
  const signed = (value: number) => `${value < 0 ? '-' : '+'} ${digits(Math.abs(value))}`;
  const unit = digits(a) === '1.00';
  const colour = Number(digits(discriminant)) < 0 ? tex`\wrong` : '';
  return (
    <Formula
      tex={tex`${unit ? '' : digits(a)} \hit{t}^2 ${signed(b)} \hit{t} ${signed(c)} = 0 \quad
        B^2 - 4${unit ? '' : 'A'}C = ${colour}{${digits(discriminant)}}`}
    />
  );
}

export function Blend({ triangle }: { triangle: TriangleWorking }) {
  const terms = triangle.weights.map((weight, i) => tex`\hit{${digits(weight)}} \vec{${'abc'[i]}}`);
  return <Formula tex={terms.join(' + ')} />;
}
