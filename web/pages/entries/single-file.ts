// raypick.html's script.

import { startDemoPage } from '../demo-page.ts';
import { defineInlineElement } from '../inline-element.ts';

defineInlineElement();
void startDemoPage(Promise.resolve(), true);
