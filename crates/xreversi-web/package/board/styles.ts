// A square's ::before is its disc, and its ::after a mark on it. There may be 676, so a plain one is
// not positioned, and inherits nothing that a move changes.

export const STYLES = /* CSS */ `
  *,
  ::before,
  ::after {
    box-sizing: border-box;
  }

  :host {
    display: block;
  }

  :host([hidden]),
  .confirm[hidden],
  .bare :is(.columns, .rows) {
    display: none;
  }

  .area {
    container-type: inline-size;
  }

  .frame {
    --black: var(--xreversi-black, #181b1e);
    --white: var(--xreversi-white, #f5f4ef);
    --felt: var(--xreversi-felt, #2a7d58);
    --rim: clamp(14px, 3.2cqw, 28px);
    --square: calc((100cqw - 2 * var(--rim)) / var(--side));
    position: relative;
    height: 100cqw;
    padding: var(--rim);
    border-radius: var(--xreversi-radius, 12px);
    background: var(--xreversi-frame, #10261e);
    direction: ltr;
    font-variant-numeric: tabular-nums;
    user-select: none;
    -webkit-user-select: none;
    -webkit-touch-callout: none;
    contain: strict;
    forced-color-adjust: none;
  }

  .frame.bare {
    --rim: 1cqw;
  }

  .columns,
  .rows {
    position: absolute;
    display: grid;
    place-items: center;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-rows: minmax(0, 1fr);
    color: var(--xreversi-coordinates, #9dbbad);
    font-size: min(var(--rim) * 0.62, var(--square) * 0.7, 13px);
    line-height: 1;
  }

  .columns {
    inset: 0 var(--rim) auto;
    height: var(--rim);
    grid-auto-flow: column;
  }

  .rows {
    inset: var(--rim) auto var(--rim) 0;
    width: var(--rim);
  }

  .frame .marked {
    color: #fff;
    font-weight: 700;
  }

  .board {
    display: grid;
    grid-auto-rows: minmax(0, 1fr);
    gap: 1px;
    height: 100%;
    background: var(--xreversi-grid, #19523a);
    touch-action: manipulation;
  }

  /* The four guide dots of a real board, two squares in from each corner. */
  .guided::after {
    --dot: radial-gradient(circle closest-side, var(--xreversi-frame, #10261e) 85%, #0000);
    --width: max(6px, var(--square) * 0.14);
    content: '';
    position: absolute;
    inset: calc(var(--rim) + 2 * var(--square) - var(--width) / 2);
    background:
      var(--dot) 0 0,
      var(--dot) 100% 0,
      var(--dot) 0 100%,
      var(--dot) 100% 100%;
    background-size: var(--width) var(--width);
    background-repeat: no-repeat;
    pointer-events: none;
  }

  [role='row'] {
    /* A row that has not changed is then not painted again. */
    isolation: isolate;
    display: flex;
    gap: 1px;
  }

  [role='gridcell'] {
    flex: 1 1 0;
    padding: calc(var(--square) * 0.08);
    background: var(--felt);
  }

  .board :is(.last, .would-flip, .valued, .written, .previewed, :focus-visible) {
    position: relative;
  }

  /* A square may be drawn anew in the middle of a click. That loses a click on anything inside it. */
  [role='gridcell'] > *,
  [role='gridcell']::before,
  [role='gridcell']::after {
    pointer-events: none;
  }

  .black {
    --disc: var(--black);
    --ink: var(--xreversi-on-black, #fff);
  }

  .white {
    --disc: var(--white);
    --ink: var(--xreversi-on-white, #181b1e);
  }

  .by-nobody {
    --mover: #fff8;
  }

  .by-black {
    --mover: var(--black);
  }

  .by-white {
    --mover: var(--white);
  }

  [role='gridcell']:focus-visible {
    z-index: 1;
    outline: 3px solid #fff;
    outline-offset: -2px;
  }

  .board .legal,
  .editing .board {
    cursor: pointer;
  }

  .board :is(.black, .white, .legal, .hint)::before {
    content: '';
    display: block;
    height: 100%;
    border-radius: 50%;
    background-color: var(--disc);
  }

  .shaded .board :is(.black, .white)::before {
    background-image: linear-gradient(160deg, #ffffff30, #fff0 45%, #00000020);
    box-shadow: 0 calc(var(--square) * 0.035) 0 #0006;
  }

  .board :is(.last, .would-flip)::after {
    content: '';
    position: absolute;
    inset: 9%;
    border-radius: 50%;
  }

  .board .legal::before {
    background: var(--mover);
    opacity: 0.75;
    scale: 0.32;
    transition: scale 120ms;
  }

  .undotted .board .legal:not(.previewed, .hint)::before {
    opacity: 0;
  }

  .board .hint::before {
    background: color-mix(in srgb, var(--mover, #fff) 45%, transparent);
    box-shadow: inset 0 0 0 max(2px, var(--square) * 0.06) #fff;
    opacity: 1;
    scale: 1;
  }

  /* With no dots, a hint need not be for the side to move. */
  .undotted .board .hint::before {
    background: none;
  }

  .board .previewed::before {
    scale: 1;
  }

  .board .flipped {
    background: color-mix(in srgb, var(--felt) 91%, #fff);
  }

  .board .fixed {
    background: var(--xreversi-shade, #c99a3c);
  }

  .board :is(.last:not(.fixed), .aimed) {
    background: color-mix(in srgb, var(--felt) 78%, #fff);
  }

  .board .aimed.previewed {
    z-index: 1;
    outline: 2px solid #fff;
  }

  .board .aimed.previewed::before {
    opacity: 1;
  }

  .board .last::after {
    background: var(--xreversi-last, #e5352b);
    scale: 0.22;
  }

  /* A dot is lost among hundreds of small discs. */
  .large .board .last {
    background: var(--xreversi-last, #e5352b);
    box-shadow: 0 0 0 max(2px, var(--square) * 0.06) var(--xreversi-last, #e5352b);
  }

  .large .board [role='row']:has(.last) {
    z-index: 1;
  }

  .large .board .last:not(.written)::after {
    scale: 0.34;
  }

  .board .would-flip::after {
    background: var(--mover);
    scale: 0.45;
  }

  .board .valued:not(.previewed)::before {
    display: none;
  }

  .board .value {
    position: absolute;
    inset: 9% 4%;
    display: flex;
    align-items: center;
    justify-content: center;
    border-radius: 22%;
    background: #0c2a1fb0;
    color: #fff;
    /* A wide font's figure takes up to 0.75 of its size. */
    font-size: min(max(var(--square) * 0.27, 11px), var(--square) * 1.2 / max(var(--length), 2.3));
    font-weight: 600;
    letter-spacing: -0.03em;
    line-height: 1;
  }

  .board .previewed .value {
    border-radius: 50%;
  }

  .board .good .value {
    background: #7fcfa4;
    color: #08281b;
  }

  .board .best .value {
    background: #e9fff2;
    color: #08281b;
  }

  .board .hint .value {
    box-shadow:
      0 0 0 1.5px #08281b,
      0 0 0 3px #fff;
  }

  .board .mistake .value,
  .board .mistake:not(.valued) svg {
    background: var(--xreversi-mistake, #b9281e);
    color: #fff;
  }

  .board .mistake:not(.valued) svg {
    border-radius: 50%;
    scale: 0.8;
  }

  .board .exact .value {
    text-decoration: underline;
    text-underline-offset: 0.2em;
  }

  .board :is(.text, svg) {
    position: absolute;
    inset: 0;
    display: grid;
    place-content: center;
    width: 100%;
    height: 100%;
    overflow: hidden;
    color: var(--ink, #fff);
    font-size: min(var(--square) * 0.42, var(--square) * 1.05 / var(--length, 1));
    font-weight: 600;
    line-height: 1;
    white-space: nowrap;
  }

  svg {
    fill: none;
    stroke: currentColor;
    stroke-width: 2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }

  /* The last move's dot would hide what is written on it, and so becomes a ring. */
  .board .written.last::after {
    border: max(1px, var(--square) * 0.05) solid var(--xreversi-last, #e5352b);
    background: none;
    scale: 1;
  }

  .board .written.legal:not(.previewed, .hint)::before {
    opacity: 0;
  }

  .board .placed::before {
    animation: place 160ms ease-out;
  }

  /* Two names, so that a disc which is turned straight back starts again. */
  .board .turning.black::before {
    animation: turn-to-black 300ms var(--delay) backwards ease-in-out;
  }

  .board .turning.white::before {
    animation: turn-to-white 300ms var(--delay) backwards ease-in-out;
  }

  @keyframes place {
    from {
      opacity: 0.4;
      scale: 1.25;
    }
  }

  @keyframes turn-to-black {
    0%,
    49.9% {
      background-color: var(--white);
    }

    50% {
      background-color: var(--black);
      scale: 0.04 1.12;
    }
  }

  @keyframes turn-to-white {
    0%,
    49.9% {
      background-color: var(--black);
    }

    50% {
      background-color: var(--white);
      scale: 0.04 1.12;
    }
  }

  .confirm {
    position: sticky;
    z-index: 3;
    bottom: 0;
    display: flex;
    gap: 8px;
    padding: 8px 0;
  }

  button {
    display: grid;
    place-content: center;
    min-width: 48px;
    min-height: 52px;
    padding: 0;
    border: 0;
    border-radius: 8px;
    background: var(--xreversi-frame, #10261e);
    color: #fff;
    font: inherit;
    cursor: pointer;
    touch-action: manipulation;
  }

  button[part~='place'] {
    flex: 1;
    background: var(--xreversi-felt, #2a7d58);
  }

  button svg {
    width: 18px;
  }

  @media (prefers-reduced-motion: reduce) {
    ::before {
      animation: none !important;
      transition: none !important;
    }
  }
`;
