// Getting a link or a picture out of the page.

import type { Game } from './game';
import { t } from './words';

/** The width of a PNG, in pixels. */
const PNG_WIDTH = 1200;

export const addressOf = (fragment: string): string =>
  location.origin + location.pathname + fragment;

/** Says whether the browser let the page copy. */
export const copy = (text: string): Promise<boolean> =>
  (async () => navigator.clipboard.writeText(text))().then(
    () => true,
    () => false,
  );

/** By the share sheet, or else the clipboard, or else a dialog that shows the link. */
export async function sendToFriend(game: Game, fragment: string): Promise<void> {
  const url = addressOf(fragment);
  try {
    await navigator.share({ url });
  } catch (error) {
    if ((error as Error).name === 'AbortError') return;
    if (await copy(url)) game.toast(t('friend-link-copied'));
    else game.update({ dialog: 'send' });
  }
  game.act('sent');
}

export async function pngOf(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: 'image/svg+xml' }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = Object.assign(document.createElement('canvas'), {
    width: PNG_WIDTH,
    height: PNG_WIDTH,
  });
  canvas.getContext('2d')?.drawImage(image, 0, 0, PNG_WIDTH, PNG_WIDTH);
  const blob = await new Promise<Blob | null>((settle) => canvas.toBlob(settle));
  if (!blob) throw new Error('the browser made no picture');
  return blob;
}
