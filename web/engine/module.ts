/** The exports of app.wasm. */
import type { PickerModule } from '../picker/core.ts';
import type { ViewCalls } from '../wasm/view.ts';
import type { DisplayModule } from './context.ts';

export interface AppModule extends PickerModule, ViewCalls, DisplayModule {}
