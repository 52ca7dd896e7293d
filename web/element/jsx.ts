// Makes <ray-pick> a known tag in React's JSX and in Preact's. Neither has to be installed.
/* eslint-disable @typescript-eslint/no-namespace -- That is where JSX keeps its tags. */

import type { RayPickElement } from './element.ts';
import type { RayPickProps } from './types.ts';

type Ref = ((element: RayPickElement | null) => void) | { current: RayPickElement | null } | null;

/** What the framework lets any element have, and what is this one's own. */
export type JsxProps<Tags> = RayPickProps & { ref?: Ref | undefined } & (Tags extends {
    div: infer Common;
  }
    ? Omit<Common, 'ref' | keyof RayPickProps>
    : unknown);

// @ts-expect-error This project does without React. A declaration file may name a missing module.
declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
      'ray-pick': JsxProps<IntrinsicElements>;
    }
  }
}

declare module 'preact' {
  namespace JSX {
    interface IntrinsicElements {
      'ray-pick': JsxProps<IntrinsicElements>;
    }
  }
}
