// A diagnosis in Chinese.
import { offsetParts, point, short, worstLength, type Phrases } from '../phrases.ts';
import type { Fitted } from '../types.ts';

const WAYS = { right: '靠右', left: '靠左', down: '靠下', up: '靠上' };

function offset({ offset: by = [0, 0] }: Fitted): string {
  const parts = offsetParts(by, (amount, way) => `${WAYS[way]} ${amount} 像素`).join('、');
  const aside =
    Math.max(...by.map(Math.abs)) < 1.1 ? '如果你是有意瞄准像素的中心，这就不算错。' : '';
  return `与你的代码所用的位置相比，视口实际上${parts}。${aside}`;
}

function staleCamera({ position, direction, turn = 0 }: Fitted): string {
  const parts = [
    position && `位于 ${point(position)}`,
    direction && `朝向 ${point(direction)}，与现在相差 ${short(turn)}°`,
  ];
  return `这些射线属于另一个相机：它${parts.filter(Boolean).join('，')}。`;
}

export const CHINESE: Phrases = {
  right: '在给出的位数之内，射线都是对的。',
  mistakes: {
    'no-y-flip': () => '射线上下颠倒了：y 没有翻转。',
    'device-pixels': ({ pixelRatio: ratio = 1 }) =>
      ratio > 1
        ? `作除数的尺寸乘了像素比 ${short(ratio)}，像素坐标却没有乘。`
        : `像素坐标乘了像素比 ${short(1 / ratio)}，作除数的尺寸却没有乘。`,
    'no-projection': () => '居中后的坐标没有抵消投影，就直接变换到了世界空间。',
    'view-not-inverted': () => '射线乘的是观察矩阵，应该乘它的逆矩阵。',
    'direction-as-point': () => '方向被当作点来变换，于是加上了相机的位置。',
    'not-normalised': (_, findings) =>
      `方向没有归一化：其中一条的长度是 ${worstLength(findings)}。`,
    'z-flipped': () => '射线沿着相机的 z 轴指向了后方。',
    overwrite: () => '向量的 y 和 z 还没算完，新的 x 就已经写回去了。',
    'viewport-offset': offset,
    'stale-size': ({ size, aspect = 1 }) =>
      size
        ? `你的代码以为视口的大小是 ${short(size.width)} × ${short(size.height)}。`
        : `拾取用的投影矩阵宽高比是 ${short(aspect)}，与视口的不一致。`,
    'stale-camera': staleCamera,
    'no-w-divide': () => '反投影得到的点没有除以 w。',
    transposed: () => '有一个矩阵按列存放却按行读取，或者正好相反。',
    'not-orthographic': () => '射线从视点发散出去，而正交相机的射线应当彼此平行。',
  },
  unknown: ({ angle, distance }) =>
    `射线最多偏了 ${short(angle)}°` +
    (distance > 0.001 ? `，起点最多偏了 ${short(distance)} 个单位` : '') +
    '。已知的错误，无论单独一个还是两个组合，都解释不了。',
  clues: {
    mirrored: () => '它们左右颠倒了。请检查相机是左手系还是右手系，以及 x 的符号。',
    reversed: () => '它们的方向正好相反。请检查减法的顺序。',
    swapped: () => '把 x 和 y 对调，它们就对了。',
    uncentred: () => '如果窗口坐标是从 0 到 1，它们就对了；实际上是从 −1 到 1。',
    'field-of-view': ({ spread: [across, up] = [1, 1] }) =>
      (short(across) === short(up)
        ? `正中间是对的，但张开的程度是应有的 ${short(across)} 倍。`
        : `正中间是对的，但横向张开到应有的 ${short(across)} 倍，纵向是 ${short(up)} 倍。`) +
      '请检查视场角：是度还是弧度，全角还是半角，垂直还是水平。',
    'late-start': () =>
      '它们都在正确的直线上，但起点不在视点和近平面之间。请检查近平面、深度范围，以及反投影时用的 z。',
    drift: () =>
      '每个方向都加上了同一个向量。用旧的矩阵反投影一个点，再减去相机的新位置，就会这样。',
  },
  pixel: (x, y) => `请再给出像素 ${point([x, y], 4)} 处的射线。`,
  next: {
    origin: '请把每条射线的起点也给出来。',
    digits: '请多打印几位，四位小数就够了。',
    move: '请把相机移到三个坐标都不为 0 的地方，再试一次。',
    turn: '请把相机左右、上下都转一转，再试一次。',
    resize: '请重新启动程序，在改变窗口大小之前点击。如果误差消失，就是尺寸没有更新。',
    read: '它们在每个像素上给出的射线都一样，只能到代码里逐一查找。',
  },
};
