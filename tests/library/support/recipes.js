// The modules of docs/recipes.md, run from the text that a reader copies.
import { codeBlock } from '../../support/docs.js';
import { importCode } from './examples.js';

export const recipeText = (heading) => codeBlock('docs/recipes.md', heading, 'js');

/** The exports of several recipes together. */
export async function importRecipes(...headings) {
  const modules = await Promise.all(headings.map((heading) => importCode(recipeText(heading))));
  return Object.assign({}, ...modules);
}
