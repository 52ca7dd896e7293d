// What the page says around a diagnosis.
import type { Both } from '../paste/types.ts';

export const TEXT = {
  title: { en: 'The picking doctor', zh: '拾取诊所' },
  lead: {
    en: 'Clicks land on the wrong thing? Give it the rays from your picker, and it names the bug. Nothing leaves your browser.',
    zh: '点击总是选不准？把你的拾取代码算出的射线交给它，它会指出错在哪里。数据不会离开你的浏览器。',
  },
  tutorial: { en: 'Tutorial', zh: '教程' },
  licences: { en: 'Licences', zh: '开源许可' },
  library: { en: 'The same check in your tests:', zh: '也可以在测试里做同样的检查：' },

  ways: { en: 'Way in', zh: '输入方式' },
  numbers: { en: 'Paste your numbers', zh: '粘贴数字' },
  function: { en: 'Write your function', zh: '编写函数' },
  yourCase: { en: 'Your picker', zh: '你的拾取代码' },
  examples: { en: 'Worked cases', zh: '示例' },
  ownCase: { en: 'Worked cases…', zh: '选择示例…' },
  clear: { en: 'Clear', zh: '清空' },
  seeForm: { en: 'Give it your own case ↓', zh: '输入你自己的案例 ↓' },
  seeAnswer: { en: 'See the answer ↑', zh: '查看诊断 ↑' },

  viewport: { en: 'Viewport', zh: '视口' },
  viewportHint: { en: 'what you drew into', zh: '绘制区域的大小' },
  camera: { en: 'Camera', zh: '相机' },
  cameraHint: {
    en: 'position, target and field of view, or view and projection',
    zh: '位置、目标点和视场角，或观察矩阵和投影矩阵',
  },
  rays: { en: 'Pixels and rays', zh: '像素和射线' },
  raysHint: {
    en: 'five clicks far apart, as your program prints them',
    zh: '相隔较远的五次点击，照程序打印的原样粘贴',
  },
  handedness: { en: 'Axes', zh: '坐标系' },
  right: { en: 'Right-handed: OpenGL, three.js', zh: '右手系：OpenGL、three.js' },
  left: { en: 'Left-handed: Unity, Direct3D', zh: '左手系：Unity、Direct3D' },
  depth: { en: 'Depth, near to far', zh: '深度范围（近到远）' },
  '-1..1': { en: '−1 to 1: OpenGL', zh: '−1 到 1：OpenGL' },
  '0..1': { en: '0 to 1: Direct3D, Vulkan', zh: '0 到 1：Direct3D、Vulkan' },
  '1..0': { en: '1 to 0: reversed', zh: '1 到 0：反向深度' },
  '1..-1': { en: '1 to −1: reversed', zh: '1 到 −1：反向深度' },
  pixels: { en: 'Pixels count from', zh: '像素的起算位置' },
  top: { en: 'The top: most systems', zh: '顶边：多数系统' },
  bottom: { en: 'The bottom: Unity', zh: '底边：Unity' },
  lens: { en: 'Lens', zh: '投影' },
  perspective: { en: 'Perspective', zh: '透视' },
  orthographic: { en: 'Orthographic', zh: '正交' },

  understood: { en: 'What was understood', zh: '读到的内容' },
  assumed: { en: '(assumed)', zh: '（默认）' },
  corner: { en: 'corner', zh: '左上角' },
  byRows: { en: '(by rows)', zh: '（逐行显示）' },

  code: { en: 'Your function, in JavaScript', zh: '你的函数（JavaScript）' },
  codeHint: {
    en: 'It starts as the tutorial’s listing. Break a line, or put your own steps in.',
    zh: '初始内容取自教程的代码。可以故意改错一行，也可以换成你自己的写法。',
  },
  run: { en: 'Run', zh: '运行' },
  running: { en: 'Running…', zh: '正在运行…' },
  reset: { en: 'Back to the listing', zh: '恢复教程代码' },
  apart: {
    en: 'It runs only when you press Run, apart from this page and with no network.',
    zh: '代码只在你点“运行”时执行，与本页隔离，也无法联网。',
  },
  notRun: {
    en: 'Press Run, and your function is asked for nine rays.',
    zh: '点“运行”，就会让你的函数算九条射线。',
  },
  changed: {
    en: 'Changed since this answer. Run it again.',
    zh: '得出这个诊断之后又有改动，请重新运行。',
  },

  answer: { en: 'The answer', zh: '诊断' },
  workedCase: { en: 'A worked case', zh: '示例' },
  loading: { en: 'Loading…', zh: '正在加载…' },
  waiting: { en: 'No answer yet', zh: '还没有诊断' },
  retry: { en: 'Try again', zh: '重试' },
  isRight: { en: 'Your rays are right', zh: '你的射线是对的' },
  lookFurther: {
    en: 'If clicks still miss, look at the test of the ray against your objects, and at whether this is the viewport and camera that you draw with.',
    zh: '如果还是点不中，请检查射线与物体的求交，并确认这里的视口和相机就是绘制时用的那一套。',
  },
  untested: {
    en: 'This camera would hide the mistakes below. Move it, turn it and try again.',
    zh: '在这个相机下，下列错误显不出来。请移动并转动相机，再试一次。',
  },
  several: { en: 'More than one mistake', zh: '不止一处错误' },
  isAmbiguous: { en: 'These rays leave it open', zh: '凭这些射线还不能下结论' },
  alternatives: { en: 'Each of these fits them:', zh: '下面每一种情况都说得通：' },
  nothingWrong: { en: 'Nothing is wrong', zh: '没有错误' },
  isUnknown: { en: 'Wrong, in a way that has no name here', zh: '射线有误，但不是已知的错误' },
  fromBottom: {
    en: 'If your pixels count from the bottom, as Unity’s do, say so under “Pixels count from”.',
    zh: '如果你的像素和 Unity 一样从底边算起，请在“像素的起算位置”里选“底边”。',
  },
  fromWorldOrigin: {
    en: 'That is the world’s origin, so it may also be that the ray’s origin is never moved to the camera.',
    zh: '那正是世界原点，所以也可能是射线的起点根本没有变换到相机的位置。',
  },
  lineToChange: { en: 'The line to change', zh: '要改的那一行' },
  before: { en: 'Before:', zh: '修改前：' },
  after: { en: 'After:', zh: '修改后：' },
  inTutorial: { en: 'See it in the tutorial', zh: '在教程里看看这个错误' },

  screen: { en: 'On your screen', zh: '在你的屏幕上' },
  beside: { en: 'From the side', zh: '从侧面看' },
  drawn: { en: 'a cube under each pixel', zh: '每个像素下放一个立方体' },
  believed: { en: 'where your picker thinks it is', zh: '你的代码以为它在这里' },
  landing: { en: 'where your ray goes', zh: '你的射线实际射向这里' },
  nowhere: { en: 'No click on the screen would find them.', zh: '在屏幕上点哪里都选不中它们。' },
  rightRay: { en: 'the right ray', zh: '正确的射线' },
  yourRay: { en: 'your ray', zh: '你的射线' },
  ray: { en: 'Ray', zh: '射线' },
  rightRow: { en: 'Right', zh: '正确' },
  yourRow: { en: 'Yours', zh: '你的' },
  pixel: { en: 'Pixel', zh: '像素' },
  origin: { en: 'Origin', zh: '起点' },
  direction: { en: 'Direction', zh: '方向' },

  copyLink: { en: 'Copy link', zh: '复制链接' },
  copied: { en: 'Link copied. It carries this case.', zh: '链接已复制，其中包含这个案例。' },
  notCopied: {
    en: 'The browser did not allow copying. The address bar has the same link.',
    zh: '浏览器不允许自动复制。地址栏里就是同一个链接。',
  },
} satisfies Record<string, Both>;

export const lineLabel = (line: number): Both => ({ en: `Line ${line}`, zh: `第 ${line} 行` });

export const degreesOff = (angle: string): Both => ({ en: `${angle}° off`, zh: `偏了 ${angle}°` });

export const FAULTS = {
  download: {
    en: 'doctor.wasm could not be loaded. Check the connection.',
    zh: 'doctor.wasm 加载失败，请检查网络连接。',
  },
  range: { en: 'A number is out of range.', zh: '有一个数超出了范围。' },
  thrown: { en: 'Your code stopped with an error.', zh: '你的代码出错了。' },
  missing: {
    en: 'There is no function called rayAt. Give yours that name.',
    zh: '找不到名为 rayAt 的函数，请把你的函数改成这个名字。',
  },
  looped: (seconds: number) => ({
    en: `Your code was stopped after ${seconds} seconds. Look for a loop that never ends.`,
    zh: `你的代码运行了 ${seconds} 秒还没有结束，已被终止。请检查是否有死循环。`,
  }),
  blocked: {
    en: 'The frame that runs your code did not start: doctor-sandbox.html could not be loaded, or this server’s content security policy forbids its script. You can still paste your numbers.',
    zh: '运行代码的沙箱没能启动：doctor-sandbox.html 加载失败，或者它的脚本被服务器的内容安全策略禁止了。你仍然可以粘贴数字。',
  },
  notRay: {
    en: 'rayAt must return { origin, direction }, each of three finite numbers.',
    zh: 'rayAt 必须返回 { origin, direction }，两者各是三个有限的数。',
  },
};

const singular = (en: string, zh: string): Both => ({
  en: `The ${en} matrix is singular. Print it after the camera has computed it, and with all its digits.`,
  zh: `${zh}矩阵是奇异的。请在相机算好它之后再打印，并保留足够的位数。`,
});

/** By the key of the camera that the library refuses. */
export const CAMERA_FAULTS: Record<string, Both | undefined> = {
  target: { en: 'The target must differ from the position.', zh: '目标点不能与相机位置相同。' },
  up: {
    en: 'The camera looks along its own up. Add a line such as “up: 0 0 1”.',
    zh: '视线与上方向平行。请加一行，例如“up: 0 0 1”。',
  },
  fov: {
    en: 'The field of view must be between 0° and 180°.',
    zh: '视场角必须在 0° 到 180° 之间。',
  },
  near: { en: 'The near plane must be above 0.', zh: '近平面必须大于 0。' },
  far: { en: 'The far plane must lie beyond the near one.', zh: '远平面必须比近平面远。' },
  view: singular('view', '观察'),
  projection: singular('projection', '投影'),
};
