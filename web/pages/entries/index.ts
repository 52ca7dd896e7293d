// index.html's script. It is a classic one, which still runs where modules cannot, and can say why.

import { startDemoPage } from '../demo-page.ts';

void startDemoPage(import('../../element/index.ts'), false);
