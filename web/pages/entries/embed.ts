// embed.html's script.

import { defineInlineElement, loadFiguresByScript } from '../inline-element.ts';
import { talkToParent } from '../messages.ts';
import { readParameters } from '../parameters.ts';
import { byId, createElement } from '../stage.ts';

loadFiguresByScript();
defineInlineElement();
byId('loading').remove();
talkToParent(createElement(readParameters(location.search)));
