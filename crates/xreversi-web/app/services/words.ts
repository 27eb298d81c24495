// The page's language, and its words. They are in Fluent: the session's, and the page's own in locales/.

import { FluentBundle, FluentResource, type FluentVariable } from '@fluent/bundle';
import type { Language, Message } from '../generated/host';
import english from '../locales/en';

/** Each language's name for itself. */
export const LANGUAGES: Record<Language, string> = { en: 'English', ja: '日本語' };

function bundleOf(language: Language, sources: string[]): FluentBundle {
  const bundle = new FluentBundle(language, { useIsolating: false });
  for (const source of sources) bundle.addResource(new FluentResource(source));
  return bundle;
}

let bundle = bundleOf('en', english);
let wanted: Language = 'en';

/** The language that the page is in. */
export const language = (): string => bundle.locales[0] ?? 'en';

const isOurs = (tag: unknown): tag is Language =>
  typeof tag === 'string' && Object.hasOwn(LANGUAGES, tag);

/**
 * Changes to this language, or else to the first of the browser's that we have. If its words cannot
 * be downloaded, the page stays as it is.
 */
export async function speak(chosen: unknown): Promise<void> {
  const next =
    [chosen, ...navigator.languages.map((tag) => tag.split('-')[0])].find(isOurs) ?? 'en';
  wanted = next;
  if (next === language()) return;
  const sources =
    next === 'ja' ? (await import('../locales/ja').catch(() => null))?.default : english;
  if (!sources || next !== wanted) return;
  bundle = bundleOf(next, sources);
  document.documentElement.lang = next;
}

/** The words with this id. */
export function t(id: string, args: Record<string, FluentVariable> = {}): string {
  const pattern = bundle.getMessage(id)?.value;
  if (!pattern) throw new Error(`the catalogue has no message "${id}"`);
  return bundle.formatPattern(pattern, args);
}

/** One of the session's messages in words. */
export function say(message: Message | null | undefined): string {
  if (!message) return '';
  const args = message.args.map(
    ([name, it]) => [name, typeof it === 'object' ? say(it) : it] as const,
  );
  return t(message.id, Object.fromEntries(args));
}
