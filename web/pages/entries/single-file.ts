// raypick.html's script.

import '../inline-element.ts';
import { startDemoPage } from '../demo-page.ts';

void startDemoPage(Promise.resolve(), true);
