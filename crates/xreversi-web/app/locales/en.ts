import lessons from '../../../xreversi-session/locales/en/lessons.ftl?raw';
import session from '../../../xreversi-session/locales/en/session.ftl?raw';
import page from './en.ftl?raw';

export default [session, lessons, page];
