// What each mistake is called, looks like and needs. The page's builder reads this too, so that
// the words are there without JavaScript.
import type { Language, Mistake } from '../../host/settings.ts';

export interface MistakeText {
  title: Record<Language, string>;
  symptom: Record<Language, string>;
  fix: Record<Language, string>;
  /** In the terms of the article's closing listing. */
  broken: string;
  mended: string;
}

export const MISTAKE_LABELS = {
  symptom: { en: 'Symptom', zh: '症状' },
  fix: { en: 'Fix', zh: '改法' },
  versions: { en: 'The code that runs', zh: '运行哪种写法' },
  broken: { en: 'Broken', zh: '错误' },
  mended: { en: 'Fixed', zh: '正确' },
};

export const MISTAKE_TEXT: Record<Mistake, MistakeText> = {
  'no-y-flip': {
    title: { en: 'The y axis is not flipped', zh: 'y 轴没有翻转' },
    symptom: {
      en: 'Point high and it picks low. Along the middle row of pixels, all seems well.',
      zh: '指着上面，却选中了下面。只有正中间那一行像素看起来正常。',
    },
    fix: {
      en: 'Pixels count downwards and the window upwards, so y changes sign.',
      zh: '像素的 y 朝下，窗口的 y 朝上，换算时要反号。',
    },
    broken: 'py = 2 * sy / height - 1',
    mended: 'py = 1 - 2 * sy / height',
  },
  'device-pixels': {
    title: { en: 'Device pixels are mixed with CSS pixels', zh: '混用了设备像素和 CSS 像素' },
    symptom: {
      en: 'It works on your monitor. On a phone, or zoomed in, picks slide towards the top left.',
      zh: '在你的显示器上一切正常，换到手机上或者放大页面，拾取位置就往左上角缩。',
    },
    fix: {
      en: 'Events come in CSS pixels, so divide by the size in CSS pixels.',
      zh: '事件坐标的单位是 CSS 像素，除数也得用 CSS 像素的尺寸。',
    },
    broken: 'px = 2 * sx / canvas.width - 1',
    mended: 'px = 2 * sx / canvas.clientWidth - 1',
  },
  'no-projection': {
    title: { en: 'The projection is not undone', zh: '没有抵消投影' },
    symptom: {
      en: 'The centre is exact, and the error grows towards the edges. Zooming changes it.',
      zh: '正中间分毫不差，越靠边偏得越多，而且随镜头缩放而变。',
    },
    fix: {
      en: 'Divide by the projection’s diagonal. Without that, you assume a square 90° view.',
      zh: '除以投影矩阵的对角线元素。不除，就等于假定画面是正方形、视场角是 90°。',
    },
    broken: 'v = [px, py, 1]',
    mended: 'v = [px / P[0], py / P[5], 1]',
  },
  'view-not-inverted': {
    title: { en: 'The view matrix is not inverted', zh: '观察矩阵没有求逆' },
    symptom: {
      en: 'Once the camera moves or turns, the ray starts in the wrong place and turns the opposite way.',
      zh: '相机一离开初始位置，射线的起点就错了，转动的方向也正好相反。',
    },
    fix: {
      en: 'The view matrix leads out of the world. To get back in, use its inverse.',
      zh: '观察矩阵是从世界空间到观察空间的，往回走要用它的逆矩阵。',
    },
    broken: 'worldFromView = camera.view',
    mended: 'worldFromView = invert(camera.view)',
  },
  'direction-as-point': {
    title: { en: 'The direction has w = 1', zh: '方向用了 w = 1' },
    symptom: {
      en: 'All is well at the world’s origin. Move the camera, and the ray is dragged the same way, until it ignores the pointer.',
      zh: '相机在世界原点时一切正常。相机往哪边挪，射线就被拽向哪边，挪得远了就几乎不理会指针。',
    },
    fix: {
      en: 'A direction turns with the camera but does not move with it: give it w\u00a0=\u00a00.',
      zh: '方向只随相机旋转，不随相机平移，应当取 w\u00a0=\u00a00。',
    },
    broken: 'd = transform(worldFromView, v, 1)',
    mended: 'd = transform(worldFromView, v, 0)',
  },
  'not-normalised': {
    title: { en: 'The direction is not normalised', zh: '方向没有归一化' },
    symptom: {
      en: 'The ray lies on the right line, yet a sphere answers clicks far from it. A cube is found correctly, but its distance comes out short.',
      zh: '射线的走向没错，可离球很远的地方也能点中它。立方体倒是选得对，只是算出的距离偏短。',
    },
    fix: {
      en: 'The sphere’s formula assumes a direction of length 1, and only then is t a distance.',
      zh: '球的求交公式假定方向的长度为 1；也只有这样，t 才是距离。',
    },
    broken: 'direction = d',
    mended: 'direction = normalise(d)',
  },
  'z-flipped': {
    title: { en: 'The z axis points the wrong way', zh: 'z 轴方向反了' },
    symptom: {
      en: 'Nothing on screen can be picked. The ray leaves through the back of the camera.',
      zh: '画面里什么都点不中，因为射线是从相机背后射出去的。',
    },
    fix: {
      en: 'Ahead is +1 when left-handed and −1 when right-handed. The projection matrix knows which.',
      zh: '左手系的前方是 +1，右手系是 −1。到底是哪个，投影矩阵里就写着。',
    },
    broken: 'v = [px / P[0], py / P[5], -1]',
    mended: 'v = [px / P[0], py / P[5], P[11]]',
  },
  overwrite: {
    title: { en: 'A vector is overwritten while in use', zh: '向量还没用完就被覆盖' },
    symptom: {
      en: 'All is well until the camera turns. Then the ray bends away, slowly at first.',
      zh: '相机不转时一切正常；一转，射线就开始偏，起初很小，后来越来越大。',
    },
    fix: {
      en: 'The new y and z need the old x. Work out all three before you store any.',
      zh: '算新的 y 和 z 还要用到旧的 x。三个分量都算完，再写回去。',
    },
    broken: 'for (const i of [0, 1, 2]) v[i] = dot(rows[i], v)',
    mended: 'v = rows.map((row) => dot(row, v))',
  },
};
