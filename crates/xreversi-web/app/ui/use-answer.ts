import { useEffect, useRef, useState } from 'preact/hooks';

/**
 * The answer to the latest question, or until that comes to an earlier one. Questions that are
 * overtaken while they wait are never asked, so a slow worker does not fall behind.
 */
export function useAnswer<T>(ask: () => Promise<T> | undefined, inputs: unknown[]): T | undefined {
  const [answer, setAnswer] = useState<T>();
  const queue = useRef<Promise<void>>(Promise.resolve());
  useEffect(() => {
    let isWanted = true;
    queue.current = queue.current.then(async () => {
      if (isWanted) setAnswer(await ask()?.catch(() => undefined));
    });
    return () => {
      isWanted = false;
    };
  }, inputs);
  return answer;
}
