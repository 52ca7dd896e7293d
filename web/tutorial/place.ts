// The reader's place in the article. A scroll position would not do: it means another paragraph in
// the other language, and moves as the figures take their heights.
import type { Language } from '../host/settings.ts';

export interface Place {
  /** The paragraph or figure under the header. Both languages have the same ones. */
  block: number;
  /** How much of it has scrolled by. */
  share: number;
}

function blocksIn(language: Language): Element[] {
  return [...document.querySelectorAll(`section > :not(.prose), .prose.${language} > *`)];
}

function headerBottom(): number {
  return document.querySelector('header')?.getBoundingClientRect().bottom ?? 0;
}

/** Null at the very top. */
export function findPlace(language: Language): Place | null {
  if (scrollY <= 0) return null;
  const line = headerBottom();
  for (const [block, element] of blocksIn(language).entries()) {
    const { top, bottom, height } = element.getBoundingClientRect();
    if (height > 0 && bottom > line) return { block, share: (line - top) / height };
  }
  return null;
}

export function goToPlace(place: Place | null, language: Language): void {
  const box = place && blocksIn(language).at(place.block)?.getBoundingClientRect();
  scrollTo(0, box ? scrollY + box.top + place.share * box.height - headerBottom() : 0);
}
