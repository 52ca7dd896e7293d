/** The figures as a classic script, which the build writes and embed.html loads. */
export const FIGURES_SCRIPT = { file: 'embed-figures.js', global: 'raypickFigures' };
