// Getting ready for the computer's first move, and for a visit with no network.

import type { View } from '../generated/host';
import { DATA_PATHS, dataFile } from './downloads';
import { engineModule } from './engine';

/** What fails here is fetched again when it is needed, and the person is told then. */
const ignore = (): void => undefined;

export function prefetch({ weights, book }: View): void {
  engineModule().catch(ignore);
  for (const path of book ? [weights, book] : [weights]) dataFile(path).catch(ignore);
}

export function isKeptForOffline(): boolean {
  try {
    return navigator.serviceWorker.controller !== null;
  } catch {
    return false;
  }
}

export function keepForOffline(): void {
  // It is missing on a site that is not secure, and forbidden along with storage.
  const register = async (): Promise<unknown> =>
    (await navigator.serviceWorker.register('service-worker.js')).update();
  register().catch(ignore);
  // Whoever installs the game expects every board to work offline.
  const keepAll = (): void => {
    for (const path of DATA_PATHS) dataFile(path).catch(ignore);
  };
  if (matchMedia('(display-mode: standalone)').matches) keepAll();
  else addEventListener('appinstalled', keepAll);
}
