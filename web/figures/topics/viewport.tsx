// A canvas with rulers in pixels, and inside it a viewport with rulers from −1 to 1.
import type { Vec2 } from '../../picker/types.ts';
import { Reading } from '../parts/controls.tsx';
import { Centring } from '../parts/formulas.tsx';
import { Frame, type Handle } from '../parts/frame.tsx';
import { clamp } from '../parts/geometry.ts';
import type { FigureMaker } from '../parts/kit.ts';
import { Area, Label, Line, rectangle, shifted, steps } from '../parts/marks.tsx';
import { number, tuple } from '../parts/words.ts';

const [WIDTH, HEIGHT] = [800, 500];
const SMALLEST = 160;
/** Room for the caption and rulers, in CSS pixels. */
const MARGIN = { left: 46, top: 58, right: 24, bottom: 24 };

type ToScreen = (x: number, y: number) => Vec2;

/** Ticks every `step`, numbered every `named`, except where the reading at `point` is written. */
function Rulers(props: {
  at: ToScreen;
  xs: number[];
  ys: number[];
  named: number;
  point: Vec2;
  places: number;
}) {
  const { at, xs, ys, named, point, places } = props;
  const [spotX, spotY] = at(...point);
  const shown = (value: number) => value % named === 0 && (value !== 0 || places === 0);
  return (
    <>
      <Line through={[at(xs[0], 0), at(xs[xs.length - 1], 0)]} />
      <Line through={[at(0, ys[0]), at(0, ys[ys.length - 1])]} />
      {xs.map((x) => (
        <Line through={[at(x, 0), shifted(at(x, 0), 0, -5)]} />
      ))}
      {ys.map((y) => (
        <Line through={[at(0, y), shifted(at(0, y), -5, 0)]} />
      ))}
      {xs
        .filter((x) => shown(x) && (places > 0 || Math.abs(at(x, 0)[0] - spotX) > 30))
        .map((x) => (
          <Label class="tick" at={shifted(at(x, 0), places ? 12 * x : 0, places ? 0 : -13)}>
            {number(x, 0)}
          </Label>
        ))}
      {ys
        .filter((y) => shown(y) && (places > 0 || Math.abs(at(0, y)[1] - spotY) > 15))
        .map((y) => (
          <Label
            class="tick"
            at={shifted(at(0, y), 0, places ? -11 * y : 0)}
            side={places ? 'on' : 'left'}
          >
            {number(y, 0)}
          </Label>
        ))}
      <Line class="dashed" through={[at(point[0], 0), at(...point), at(0, point[1])]} />
      <Label class="strong" at={at(point[0], 0)} side={places && point[1] > 0 ? 'below' : 'above'}>
        {number(point[0], places)}
      </Label>
      <Label
        class="strong"
        at={shifted(at(0, point[1]), 0, places ? -10 : 0)}
        side={places && point[0] < 0 ? 'right' : 'left'}
      >
        {number(point[1], places)}
      </Label>
    </>
  );
}

export const viewport: FigureMaker = (kit) => {
  const { t } = kit;
  const { picker } = kit.unseenView();
  const box = kit.box();
  const port = { x: 120, y: 80, width: 560, height: 360 };
  let point: Vec2 = [568, 188];

  return () => {
    picker.setViewport(port);
    const working = picker.explain(...point);
    const scale = Math.min(
      (box.width - MARGIN.left - MARGIN.right) / WIDTH,
      (box.height - MARGIN.top - MARGIN.bottom) / HEIGHT,
    );
    const left = (box.width + MARGIN.left - MARGIN.right - WIDTH * scale) / 2;
    const onCanvas: ToScreen = (x, y) => [left + x * scale, MARGIN.top + y * scale];
    const onWindow: ToScreen = (x, y) =>
      onCanvas(port.x + ((1 + x) * port.width) / 2, port.y + ((1 - y) * port.height) / 2);

    const handle = (
      at: Vec2,
      look: Handle['look'],
      name: string,
      move: (x: number, y: number) => void,
    ): Handle => ({
      at: onCanvas(...at),
      look,
      spoken: { name, value: tuple(at, 0) },
      move: kit.act(([x, y]) =>
        move(Math.round((x - left) / scale), Math.round((y - MARGIN.top) / scale)),
      ),
    });
    const corner = handle(
      [port.x, port.y],
      'faded square',
      t('Move the viewport', '移动视口'),
      (x, y) => {
        port.x = clamp(x, 0, WIDTH - port.width);
        port.y = clamp(y, 0, HEIGHT - port.height);
      },
    );
    const far: Vec2 = [port.x + port.width, port.y + port.height];
    const size = handle(far, 'faded square', t('Resize the viewport', '调整视口大小'), (x, y) => {
      port.width = clamp(x - port.x, SMALLEST, WIDTH - port.x);
      port.height = clamp(y - port.y, SMALLEST, HEIGHT - port.y);
    });
    const pointer = handle(point, 'pixel ring', t('Pointer', '指针'), (x, y) => {
      point = [clamp(x, 0, WIDTH), clamp(y, 0, HEIGHT)];
    });
    const [px, py] = working.ndc;
    const inside = px >= -1 && px < 1 && py > -1 && py <= 1;
    const caption = inside
      ? t('A canvas of 800 × 500 pixels', '800 × 500 像素的画布')
      : t('Outside the viewport: nothing to pick', '在视口之外，无从拾取');
    const quarters = steps(-1, 1, 0.25);

    return (
      <div class="beside">
        <Frame
          box={box}
          class="canvas"
          caption={caption}
          handles={[corner, size, pointer]}
          handleFor={() => pointer}
        >
          <Area class="paper" corners={rectangle(onCanvas(0, 0), onCanvas(WIDTH, HEIGHT))} />
          <Area class="centred" corners={rectangle(onWindow(-1, 1), onWindow(1, -1))} />
          <g class="pixel">
            <Rulers
              at={onCanvas}
              xs={steps(0, WIDTH, 50)}
              ys={steps(0, HEIGHT, 50)}
              named={scale > 0.5 ? 100 : 200}
              point={point}
              places={0}
            />
          </g>
          <g class="centred">
            <Rulers
              at={onWindow}
              xs={quarters}
              ys={quarters}
              named={1}
              point={working.ndc}
              places={2}
            />
          </g>
          <Label class="faded" at={shifted(corner.at, 2, 14)} side="right">
            {t('move', '移动')}
          </Label>
          <Label class="faded" at={shifted(size.at, -2, -14)} side="left">
            {t('resize', '缩放')}
          </Label>
        </Frame>
        <dl class="readings">
          <Reading name={t('Viewport', '视口')}>
            {t(
              `${port.width} × ${port.height} at ${tuple([port.x, port.y], 0)}`,
              `${port.width} × ${port.height}，位于 ${tuple([port.x, port.y], 0)}`,
            )}
          </Reading>
          <Reading name={t('Pixel', '像素')} class="pixel">
            {tuple(working.pixel, 0)}
          </Reading>
          <Reading name={t('Centred', '居中坐标')} class="worked">
            <Centring working={working} viewport={port} />
          </Reading>
        </dl>
      </div>
    );
  };
};
