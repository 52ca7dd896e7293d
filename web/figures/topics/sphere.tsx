// A slice through a ray and a sphere, beside the parabola whose roots are their crossings.
import type { SphereWorking, Vec2 } from '../../picker/types.ts';
import { Choice, Reading } from '../parts/controls.tsx';
import { Quadratic } from '../parts/formulas.tsx';
import { Frame, type Handle } from '../parts/frame.tsx';
import { along, DEGREE } from '../parts/geometry.ts';
import type { Box, FigureMaker } from '../parts/kit.ts';
import { Area, Dot, Label, Line, shifted, steps } from '../parts/marks.tsx';
import { number, tuple } from '../parts/words.ts';
import { moved, turned, type FlatRay, type Limits } from './sphere-ray.ts';

const CASES = {
  two: [-2.6, -0.6, 24],
  one: [-2.6, 1, 0],
  none: [-2.6, 0.4, 22],
  inside: [-0.3, -0.3, 20],
  behind: [1.4, 0.5, 12],
} as const;
type Case = keyof typeof CASES;

/** In pixels: how near the pane's edge a handle may come, and how near a tangent it snaps. */
const MARGIN = 16;
const SNAP = 4;

/** Rounding leaves a tangent's discriminant on either side of zero. */
function touches({ discriminant }: SphereWorking): boolean {
  return Math.abs(discriminant) < 0.005;
}

function caseOf(sphere: SphereWorking): Case {
  if (sphere.roots.length > 0 && sphere.roots[1] < 0) return 'behind';
  if (touches(sphere)) return 'one';
  if (sphere.roots.length === 0) return 'none';
  return sphere.roots[0] < 0 ? 'inside' : 'two';
}

function Parabola(props: {
  box: Box;
  sphere: SphereWorking;
  roots: number[];
  hit?: number;
  behind: string;
}) {
  const { box, sphere, roots, hit } = props;
  const heightAt = (t: number) => sphere.a * t * t + sphere.b * t + sphere.c;
  // A wide miss lifts the parabola, and the graph zooms out to keep it.
  const span = Math.max(6.5, 2.4 * heightAt(sphere.closest) + 3);
  const at = (t: number, height: number): Vec2 => [
    ((t + 4.5) / 11) * box.width,
    box.height * (0.7 - height / span),
  ];
  const onCurve = (t: number) => at(t, heightAt(t));
  const stretch = (from: number, to: number) =>
    steps(0, 100).map((i) => onCurve(from + ((to - from) * i) / 100));
  return (
    <>
      <rect class="shade" width={at(0, 0)[0]} height="100%" />
      <Label class="faded" at={[at(0, 0)[0], box.height - 16]} side="left">
        {props.behind}
      </Label>
      {roots.length === 2 && <Area class="inside" corners={stretch(roots[0], roots[1])} />}
      <g class="ray">
        <Line class="dashed" through={[at(-5, 0), at(0, 0)]} />
        <Line class="thick" through={[at(0, 0), at(7, 0)]} />
        {steps(-4, 6).map((t) => (
          <Dot at={at(t, 0)} radius={t === 0 ? 5 : 2.5} />
        ))}
        {steps(-4, 6, 2).map((t) => (
          <Label class="tick" at={at(t, 0)} side="below">
            {number(t, 0)}
          </Label>
        ))}
        <Label class="hit maths letter" at={at(6.2, 0)} side="above">
          t
        </Label>
      </g>
      <Line class="thick parabola" through={stretch(sphere.closest - 5, sphere.closest + 5)} />
      {roots.map((t) => (
        <Dot class={t === hit ? 'gold' : 'hollow'} at={at(t, 0)} radius={t === hit ? 6.5 : 4.5} />
      ))}
    </>
  );
}

export const sphere: FigureMaker = (kit) => {
  const { t } = kit;
  const view = kit.unseenView();
  const [slice, graph] = [kit.box(), kit.box()];
  let ray: FlatRay = CASES.two;

  return () => {
    const [x, y, angle] = ray;
    const names: Record<Case, string> = {
      two: t('Two roots', '两个根'),
      one: t('One', '一个根'),
      none: t('None', '没有根'),
      inside: t('Inside', '在球内'),
      behind: t('Behind', '在身后'),
    };
    const verdicts: Record<Case, string> = {
      two: t('the smaller root', '取较小的根'),
      one: t('the ray just touches', '恰好相切'),
      none: t('none: the ray passes by', '未命中：从旁边掠过'),
      inside: t('on the way out', '在穿出球面时'),
      behind: t('none: the sphere is behind', '未命中：球在身后'),
    };
    view.setCubes([{ position: [0, 0, 0] }]);
    // The ray is the one through the middle of a camera that stands at its origin.
    const target = [x + Math.cos(angle * DEGREE), y + Math.sin(angle * DEGREE), 0];
    view.setCamera({ position: [x, y, 0], target, up: [0, 0, 1], near: 1e-9 });
    const { worldRay, tests } = view.picker.explain(400, 300, { test: 'inner-sphere' });
    const working = tests.at(0)?.sphere;
    if (!working) return <></>;
    const found = caseOf(working);
    const roots = touches(working) ? [working.closest] : working.roots;
    const hit = roots.find((root) => root >= 0);
    const verdict =
      hit === undefined
        ? verdicts[found === 'one' ? 'behind' : found]
        : `t = ${number(hit)}${t(', ', '，')}${verdicts[found]}`;

    const unit = slice.width / 6.2;
    const [centreX, centreY] = [slice.width * 0.53, slice.height * 0.54];
    const onRay = (distance: number): Vec2 => {
      const [across, up] = along(worldRay, distance);
      return [centreX + across * unit, centreY - up * unit];
    };
    const start = onRay(0);
    const rim: Vec2 = [centreX + 0.8 * unit, centreY + 0.6 * unit];
    const halfWay = (end: Vec2): Vec2 => [(centreX + end[0]) / 2, (centreY + end[1]) / 2];
    const beside = (at: Vec2, left: number) =>
      shifted(at, -left * Math.sin(angle * DEGREE), -left * Math.cos(angle * DEGREE));
    const inSlice = ([across, down]: Vec2): Vec2 => [
      (across - centreX) / unit,
      (centreY - down) / unit,
    ];
    const limits = (byKey?: boolean): Limits => ({
      low: inSlice([MARGIN, slice.height - MARGIN]),
      high: inSlice([slice.width - MARGIN, MARGIN]),
      snap: byKey ? null : SNAP / unit,
    });
    const origin: Handle = {
      at: start,
      look: 'ray dot',
      spoken: { name: t('The ray’s origin', '射线的起点'), value: `${tuple([x, y])}: ${verdict}` },
      move: kit.act((to, byKey) => (ray = moved(ray, inSlice(to), limits(byKey)))),
    };
    const tip: Handle = {
      at: onRay(1),
      look: 'ray ring',
      spoken: {
        name: t('The ray’s direction', '射线的方向'),
        value: `${number(angle, 0)}°: ${verdict}`,
      },
      move: kit.act((to, byKey) => (ray = turned([x, y, ray[2]], inSlice(to), limits(byKey)))),
    };

    return (
      <>
        <div class="panes">
          <Frame
            box={slice}
            caption={t('A slice through the sphere', '过球心的截面')}
            handles={[tip, origin]}
            handleFor={() => tip}
          >
            <circle class="area inside" cx={centreX} cy={centreY} r={unit} />
            <circle class="line thick" cx={centreX} cy={centreY} r={unit} />
            <g class="faded">
              <Line class="faint" through={[start, [centreX, centreY], rim]} />
              <Label class="maths vector" at={halfWay(start)} side="below">
                m
              </Label>
              <Label class="maths letter" at={halfWay(rim)} side="above">
                r
              </Label>
            </g>
            <Dot at={[centreX, centreY]} radius={2.5} />
            <Label class="maths vector" at={[centreX, centreY]} side="below">
              c
            </Label>
            <g class="ray">
              <Line class="dashed" through={[onRay(-9), start]} />
              <Line class="thick" through={[start, onRay(9)]} />
              {steps(-4, 6).map((distance) => (
                <Dot at={onRay(distance)} radius={2.5} />
              ))}
              <path
                class="spot"
                d="M6 0-4 5v-10z"
                transform={`translate(${tip.at.join(' ')}) rotate(${-angle})`}
              />
              <Label class="maths vector" at={beside(start, -20)}>
                o
              </Label>
              <Label class="maths vector" at={beside(tip.at, 24)}>
                d
              </Label>
            </g>
            {roots.map((root) => (
              <Dot
                class={root === hit ? 'gold' : 'hollow'}
                at={onRay(root)}
                radius={root === hit ? 6.5 : 4.5}
              />
            ))}
          </Frame>
          <Frame box={graph} caption="t² + Bt + C">
            <Parabola
              box={graph}
              sphere={working}
              roots={roots}
              hit={hit}
              behind={t('behind the eye', '视点背后')}
            />
          </Frame>
        </div>
        <div class="controls">
          <Choice
            label={t('Case', '情形')}
            options={Object.entries(names) as [Case, string][]}
            value={found}
            set={kit.act((chosen) => (ray = CASES[chosen]))}
          />
        </div>
        <dl class="readings thirds long">
          <Reading name={t('Equation and discriminant', '方程与判别式')} class="worked">
            <Quadratic sphere={working} />
          </Reading>
          <Reading name={t('Roots', '根')}>
            {roots.map((root) => number(root)).join(t(' and ', ' 和 ')) || t('none', '无')}
          </Reading>
          <Reading name={t('Hit', '命中')} class={hit === undefined ? 'wrong' : 'hit'}>
            {verdict}
          </Reading>
        </dl>
      </>
    );
  };
};
