// `raypick/element`: defines <ray-pick>. On a server, or a second time, it defines nothing.

import { defineElement, RayPickElement } from './element.ts';
import './jsx.ts';

export { RayPickElement };
export type { FigureName, Mistake, Mode, Test } from '../host/settings.ts';
export type * from './types.ts';

declare global {
  interface HTMLElementTagNameMap {
    'ray-pick': RayPickElement;
  }
}

defineElement();
