// The second half of a double tap must not land on a control that has just taken the first's place.

/** The most milliseconds between the two taps. */
const DOUBLE_TAP = 450;
const CONTROLS = 'button, select, [role=gridcell]';

interface Tap {
  control: Element;
  name: string;
  box: DOMRect;
  time: number;
}

/** A square is the same control whatever is on it. */
const nameOf = (control: Element): string =>
  control.matches('[role=gridcell]')
    ? ''
    : (control.getAttribute('aria-label') ?? control.textContent);

export function guardAgainstDoubleTaps(): void {
  let last: Tap | undefined;
  let isTouch = false;
  addEventListener('pointerdown', (event) => (isTouch = event.pointerType !== 'mouse'), true);
  const onClick = (event: MouseEvent): void => {
    const { x, y, timeStamp: time, detail } = event;
    const control = (event.composedPath()[0] as Element).closest(CONTROLS);
    // A key makes a click with no count, and a mouse counts its own double clicks.
    if (!control || detail === 0) return;
    const isSecond = last && time - last.time < DOUBLE_TAP && (isTouch || detail > 1);
    const { left = 0, right = 0, top = 0, bottom = 0 } = last?.box ?? {};
    const isSamePlace = x >= left && x < right && y >= top && y < bottom;
    if (isSecond && isSamePlace && (control !== last?.control || nameOf(control) !== last.name)) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    last = { control, name: nameOf(control), box: control.getBoundingClientRect(), time };
  };
  addEventListener('click', onClick, true);
}
