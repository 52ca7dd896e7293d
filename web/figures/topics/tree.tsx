// The search through the tree, one step at a time, against testing every cube.
import type { Annotation } from '../../engine/index.ts';
import type { DescribedCube, SearchBox, SearchStep, Vec3 } from '../../picker/types.ts';
import { Aim } from '../parts/aim.ts';
import { Bar, Reading, Slider } from '../parts/controls.tsx';
import { Frame } from '../parts/frame.tsx';
import { mix } from '../parts/geometry.ts';
import type { FigureMaker } from '../parts/kit.ts';
import { Onlooker, type Pose } from '../parts/onlooker.ts';
import { hitMarks, rayMark } from '../parts/scenery.ts';
import { count, describeHit, type Translate } from '../parts/words.ts';

const SIDE = 64;
const OVERVIEW = { target: [0, -1, -3] as Vec3, distance: 140 };
/** The share of the way to a new close-up that is left after one second. */
const EASING = 0.004;

/** How many steps a box stays drawn for. */
const TRAIL = 3;
/** What is left of a cube's size once the search has ruled it out. */
const SHRUNK = 0.2;

function hills(): DescribedCube[] {
  return Array.from({ length: SIDE * SIDE }, (_, id) => {
    const [x, z] = [(id % SIDE) - 31.5, Math.floor(id / SIDE) - 31.5];
    const y = 3 * Math.sin(x / 7) * Math.cos(z / 8);
    return { position: [x, y, z], scale: 0.44 };
  });
}

/** Shrinks the cubes that stand in a box that the ray missed, and in none beside it that it entered. */
function shrinkRuledOut(matrices: Float64Array, done: SearchStep[]): Float64Array {
  const levels = done.map(boxesOf);
  for (let at = 0; at < matrices.length; at += 16) {
    const holds = ({ min, max }: SearchBox) =>
      min.every((low, i) => low <= matrices[at + 12 + i] && matrices[at + 12 + i] <= max[i]);
    const out = levels.some(
      (boxes) => boxes.some(holds) && !boxes.some((box) => box.crossed && holds(box)),
    );
    for (let i = 0; out && i < 12; i++) matrices[at + i] *= SHRUNK;
  }
  return matrices;
}

function boxesOf(step: SearchStep): SearchBox[] {
  return step.type === 'node' ? step.boxes : [];
}

/** Where to look for a close-up of the last box that was opened. */
function closeUp(done: SearchStep[]): Pick<Pose, 'target' | 'distance'> {
  const boxes = done
    .map(boxesOf)
    .filter((list) => list.length > 0)
    .at(-1);
  if (!boxes) return OVERVIEW;
  const low = [0, 1, 2].map((i) => Math.min(...boxes.map(({ min }) => min[i]))) as Vec3;
  const high = [0, 1, 2].map((i) => Math.max(...boxes.map(({ max }) => max[i]))) as Vec3;
  const size = Math.hypot(...high.map((end, i) => end - low[i]));
  return { target: mix(low, high, 0.5), distance: 1.45 * size + 8 };
}

function marks(done: SearchStep[], withMissed: boolean): Annotation[] {
  return done.flatMap((step, i): Annotation[] => {
    const latest = i === done.length - 1;
    if (step.type === 'cube')
      return [{ type: 'tint', id: step.id, color: step.hit ? 'hit' : 'wrong' }];
    if (i < done.length - TRAIL) return [];
    return step.boxes
      .filter(({ crossed }) => crossed || (latest && withMissed))
      .map(({ min, max, crossed }) => ({
        type: 'box',
        min,
        max,
        color: crossed ? 'ray' : 'ink',
        dashed: !crossed,
        width: latest && crossed ? 2 : 1.25,
        fill: latest && crossed ? 0.06 : 0,
        opacity: latest && crossed ? 1 : 0.45,
      }));
  });
}

function narrate(t: Translate, step: SearchStep | undefined): string {
  if (!step) return t('Nothing has been tested yet.', '还没有开始检测。');
  if (step.type === 'cube') {
    return step.hit
      ? t(
          `Test cube ${step.id}: a hit, the nearest so far.`,
          `检测立方体 ${step.id}：命中，是目前最近的。`,
        )
      : t(`Test cube ${step.id}: no nearer hit here.`, `检测立方体 ${step.id}：没有更近的交点。`);
  }
  const [all, kept] = [step.boxes.length, step.boxes.filter(({ crossed }) => crossed).length];
  return t(
    `Open a box and test the ${all} inside: keep ${kept}, rule out ${all - kept}.`,
    `打开一个盒子，检测里面的 ${all} 个：留下 ${kept} 个，排除 ${all - kept} 个。`,
  );
}

export const tree: FigureMaker = (kit) => {
  const { t } = kit;
  const camera = kit.stage();
  camera.view.setCubes(hills());
  camera.view.setCamera({ position: [-22, 34, -52], target: [1, -6, -5], fov: 44 });
  const aim = new Aim(kit, camera, [0.66, 0.56]);
  const outside = new Onlooker(kit, { ...OVERVIEW, yaw: -40, pitch: 34 });
  let shown = '';
  let wanted = 1;
  let goal: Pick<Pose, 'target' | 'distance'> = OVERVIEW;
  aim.onKeep = () => (wanted = 1);

  kit.animate((seconds) => {
    const { pose } = outside;
    const left = Math.hypot(
      pose.distance - goal.distance,
      ...pose.target.map((x, i) => x - goal.target[i]),
    );
    if (left < goal.distance / 500) return false;
    const share = kit.host.settings.paused ? 1 : 1 - EASING ** seconds;
    pose.target = mix(pose.target, goal.target, share);
    pose.distance += (goal.distance - pose.distance) * share;
    return true;
  });

  return () => {
    const { worldRay, search, hit } = camera.view.picker.explain(...aim.pixel, { trace: true });
    const all = search.steps ?? [];
    const step = Math.min(wanted, all.length);
    const done = all.slice(0, step);
    const finished = step === all.length;
    const go = kit.act((to: number) => (wanted = to >= all.length ? Infinity : Math.max(to, 0)));
    goal = closeUp(done);

    const key = JSON.stringify([done, kit.sceneVersion]);
    if (key !== shown) {
      const matrices = shrinkRuledOut(kit.lesson.cubeMatrices(camera.view), done);
      outside.stage.view.setCubes({ matrices });
      shown = key;
    }
    camera.view.setAnnotations([...marks(done, false), ...(finished ? hitMarks(hit) : [])]);
    outside.look();
    outside.stage.view.setAnnotations([
      ...marks(done, true),
      rayMark(worldRay, finished && hit ? hit.distance : 200),
      { type: 'dot', at: worldRay.origin, radius: 5 },
    ]);
    const soFar = done.reduce(
      (sum, next) => sum + (next.type === 'node' ? next.boxes.length : 1),
      0,
    );
    const ending = t(` Done: ${describeHit(t, hit)}.`, `搜索结束：${describeHit(t, hit)}。`);
    const tally = (name: string, tests: number, look: string) => (
      <Reading name={name} class={look}>
        <Bar share={tests / Math.max(search.cubes, 1)} />
        <span>{t(`${count(tests)} tests`, `${count(tests)} 次检测`)}</span>
      </Reading>
    );

    return (
      <>
        <div class="panes">
          <Frame
            box={camera}
            caption={t('Through the camera', '相机看到的')}
            {...aim.frameProps(describeHit(t, hit))}
            hover={undefined}
          />
          <Frame caption={t('Following the search', '跟着搜索走')} {...outside.frameProps()} />
        </div>
        <div class="controls">
          <div class="buttons">
            <button type="button" aria-disabled={step === 0} onClick={() => go(step - 1)}>
              {t('Back', '上一步')}
            </button>
            <button type="button" class="primary" onClick={() => go(finished ? 1 : step + 1)}>
              {finished ? t('Start again', '从头再来') : t('Next step', '下一步')}
            </button>
          </div>
          <Slider
            label={t('Step', '步骤')}
            value={step}
            range={[0, all.length, 1]}
            text={`${step} / ${all.length}`}
            set={go}
          />
        </div>
        <p class="story" role="status">
          {narrate(t, done.at(-1))}
          {finished && ending}
        </p>
        <dl class="readings bars rows tallies">
          {tally(t('So far', '目前'), soFar, 'ray')}
          {tally(t('Whole search', '整次搜索'), search.boxTests + search.cubeTests, 'ray')}
          {tally(t('Brute force', '逐个检测'), search.cubes, 'faded')}
        </dl>
      </>
    );
  };
};
