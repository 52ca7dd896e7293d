// The pixel that the reader has chosen. A passing mouse borrows it; a press, drag or key moves it
// for good, so that it stays put when the reader reaches for a slider.
import type { View } from '../../engine/index.ts';
import type { Vec2 } from '../../picker/types.ts';
import type { FrameProps, Handle } from './frame.tsx';
import { clamp } from './geometry.ts';
import type { Kit } from './kit.ts';
import { tuple } from './words.ts';

/** A camera, and the size of its viewport. */
export interface Subject {
  readonly view: View;
  readonly width: number;
  readonly height: number;
}

export class Aim {
  /** Whether the reader has yet to move it. */
  untouched = true;
  /** Runs when the reader has moved it for good. */
  onKeep: (() => void) | null = null;
  private borrowed: Vec2 | null = null;
  private hovered: number | undefined;

  /** `kept` is in shares of the viewport's width and height, which outlast a resize. */
  constructor(
    private readonly kit: Kit,
    readonly subject: Subject,
    private kept: Vec2,
  ) {}

  get pixel(): Vec2 {
    const [across, down] = this.borrowed ?? this.kept;
    return [across * this.subject.width, down * this.subject.height];
  }

  readonly keep = (pixel: Vec2): void => {
    this.kept = this.share(pixel);
    this.onKeep?.();
    this.borrow(null);
    this.untouched = false;
  };

  readonly borrow = (pixel: Vec2 | null): void => {
    this.borrowed = pixel && this.share(pixel);
    if (pixel) this.untouched = false;
    this.kit.redraw();
    const report = this.report();
    const id = report.hit?.id;
    if (id !== this.hovered) this.kit.host.emit('hover', report);
    this.hovered = id;
  };

  readonly press = (): void => this.kit.host.emit('pick', this.report());

  /** What a screen reader says of a handle that moves it. */
  spoken(result: string): Handle['spoken'] {
    const name = this.kit.t('Pointer. Move it with the arrow keys', '指针，可用方向键移动');
    return { name, value: `${tuple(this.pixel, 0)}: ${result}` };
  }

  /** For the frame that looks through the camera. */
  frameProps(result: string): Pick<FrameProps, 'handles' | 'handleFor' | 'hover'> {
    const { pixel: at, keep: move, press } = this;
    const handle: Handle = { at, look: 'pixel ring', spoken: this.spoken(result), move, press };
    return { handles: [handle], handleFor: () => handle, hover: this.borrow };
  }

  private report() {
    const [x, y] = this.pixel;
    return { hit: this.subject.view.pick(x, y), x, y };
  }

  private share([x, y]: Vec2): Vec2 {
    const { width, height } = this.subject;
    return [clamp(x, 0, width - 1) / width, clamp(y, 0, height - 1) / height];
  }
}
