// Playwright's locator.evaluate() and boundingBox() each take about a dozen messages to the browser,
// most of them to wait for the element. These take three when it is there already.

/** As `locator.evaluate(fn, argument)`. */
export async function evaluate(locator, fn, argument) {
  const onTheOnlyMatch = new Function(
    'nodes, argument',
    `return nodes.length === 1 && Promise.all([(${fn})(nodes[0], argument)]);`,
  );
  const results = await locator.evaluateAll(onTheOnlyMatch, argument);
  return results ? results[0] : locator.evaluate(fn, argument);
}

/** As `locator.boundingBox()`, which is still asked about a hidden element or one in a frame. */
export async function boxOf(locator) {
  const box = await evaluate(locator, (node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return window === top && width > 0 && { x, y, width, height };
  });
  return box || locator.boundingBox();
}
