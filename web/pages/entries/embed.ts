// embed.html's script.

import '../inline-element.ts';
import { talkToParent } from '../messages.ts';
import { readParameters } from '../parameters.ts';
import { byId, createElement } from '../stage.ts';

byId('loading').remove();
talkToParent(createElement(readParameters(location.search)));
