// One element's last good attribute values.

import { defaultValues, isBlank, parseAttribute } from './attributes.ts';
import type { AttributeName, AttributeValues } from './attributes.ts';
import type { Language, Settings } from '../host/settings.ts';

/** Short enough to read out or type. */
const randomSeed = () => Math.floor(Math.random() * 1_000_000);

export class AttributeStore {
  readonly values: AttributeValues = defaultValues();
  readonly #given = new Set<string>();
  #randomSeed = randomSeed();
  #earlierScene: AttributeValues['scene'] = null;
  lang: Language = 'en';
  reducedMotion = false;

  /** Throws an AttributeError and changes nothing, or returns a function that undoes the change. */
  set(name: AttributeName, text: string | null): () => void {
    const [before, wasGiven] = [this.values[name], this.#given.has(name)];
    Object.assign(this.values, { [name]: parseAttribute(name, text) });
    this.#markGiven(name, !isBlank(text));
    if (name === 'scene') this.#earlierScene = before as AttributeValues['scene'];
    if (name === 'seed' && this.values.seed === null) this.#randomSeed = randomSeed();
    return () => {
      Object.assign(this.values, { [name]: before });
      this.#markGiven(name, wasGiven);
    };
  }

  /** A scene that is set before the element is ready can be checked in full only afterwards. */
  refuseScene(): void {
    this.values.scene = this.#earlierScene;
    this.#earlierScene = null;
  }

  get settings(): Settings {
    const { cubes, seed, mode, test, paused, figure, mistake } = this.values;
    return {
      cubes,
      seed: seed ?? this.#randomSeed,
      mode,
      test,
      lang: this.lang,
      paused: paused || this.reducedMotion,
      figure,
      mistake,
      given: this.#given,
    };
  }

  /** The value of the element's property of this name. */
  property(name: AttributeName): unknown {
    const { scene, controls } = this.values;
    if (name === 'seed') return this.settings.seed;
    if (name === 'scene') return scene?.text ?? null;
    return name === 'controls' ? controls.join(' ') || 'none' : this.values[name];
  }

  /** What is shown: the demo, or a figure by name. A change means mounting afresh. */
  get subject(): string {
    return this.values.figure ?? (this.values.mistake ? 'mistake' : 'demo');
  }

  #markGiven(name: string, given: boolean): void {
    if (given) this.#given.add(name);
    else this.#given.delete(name);
  }
}
