// A module of its own, so that only those who read Japanese download it.

import lessons from '../../../xreversi-session/locales/ja/lessons.ftl?raw';
import session from '../../../xreversi-session/locales/ja/session.ftl?raw';
import page from './ja.ftl?raw';

export default [session, lessons, page];
