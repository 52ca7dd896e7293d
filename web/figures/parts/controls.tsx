// Sliders, switches and readings.
import { h, type ComponentChildren } from 'preact';
import { parseFormula, type MathNode } from './tex.ts';

export interface SliderProps {
  label: string;
  value: number;
  range: readonly [min: number, max: number, step: number];
  /** The value as it is written beside the slider. */
  text: string;
  set(value: number): void;
}

export function Slider(props: SliderProps) {
  const [min, max, step] = props.range;
  return (
    <label class="slider">
      <span>{props.label}</span>
      <input
        type="range"
        min={min}
        max={max}
        step={step}
        value={props.value}
        aria-valuetext={props.text}
        onInput={(event) => props.set(event.currentTarget.valueAsNumber)}
      />
      <span class="value" aria-hidden="true">
        {props.text}
      </span>
    </label>
  );
}

export function Choice<Value extends string | number>(props: {
  label: string;
  options: readonly (readonly [Value, string])[];
  value: Value;
  set(value: Value): void;
}) {
  return (
    <div class="choice" role="radiogroup" aria-label={props.label}>
      <span aria-hidden="true">{props.label}</span>
      <div class="segmented">
        {props.options.map(([value, text]) => (
          <label>
            <input
              type="radio"
              name={props.label}
              checked={value === props.value}
              onChange={() => props.set(value)}
            />
            <span>{text}</span>
          </label>
        ))}
      </div>
    </div>
  );
}

/** A named value, for a `<dl>`. */
export function Reading(props: { name: string; class?: string; children: ComponentChildren }) {
  return (
    <div>
      <dt>{props.name}</dt>
      <dd class={props.class}>{props.children}</dd>
    </div>
  );
}

/** A length from 0 to 1, beside the number that it stands for. */
export function Bar(props: { share: number }) {
  return (
    <span class="bar">
      <span style={{ width: `${100 * props.share}%` }} />
    </span>
  );
}

function toElement(node: MathNode | string): ComponentChildren {
  return typeof node === 'string'
    ? node
    : h(node.tag, node.attributes, node.children.map(toElement));
}

export function Formula({ tex }: { tex: string }) {
  return <span class="formula">{parseFormula(tex, true).map(toElement)}</span>;
}
