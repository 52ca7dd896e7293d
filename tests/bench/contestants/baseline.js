import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import Raypick from './raypick.js';

/** Another build of raypick, from the folder that --baseline names. */
export default class Baseline extends Raypick {
  static async load({ baseline }) {
    this.createPicker = (await import(pathToFileURL(join(baseline, 'raypick.js')))).createPicker;
  }
}
