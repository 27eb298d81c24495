// JavaScript has no compiler to check a call, and WebAssembly would round or wrap in silence.

const LARGEST_SEED = 2n ** 64n - 1n;

function shown(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 24));
  if (value instanceof Promise) return 'a promise that was not awaited';
  if (Array.isArray(value)) return 'an array';
  return Object(value) === value ? 'an object' : String(value);
}

export const badType = (name: string, value: unknown, wanted: string): TypeError =>
  new TypeError(`${name} is ${shown(value)}, but it must be ${wanted}`);

export function text(name: string, value: unknown): string {
  if (typeof value !== 'string') throw badType(name, value, 'a string');
  return value;
}

export function integer(name: string, value: unknown, least = 0, most = 2 ** 31 - 1): number {
  if (typeof value !== 'number') throw badType(name, value, 'a number');
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new RangeError(
    `${name} is ${value}, but it must be a whole number from ${least} to ${most}`,
  );
}

export function seconds(name: string, value: unknown): number {
  if (typeof value !== 'number') throw badType(name, value, 'a number of seconds');
  if (value >= 0 && value <= 1e9) return value;
  throw new RangeError(`${name} is ${value}, but it must be from 0 to a billion seconds`);
}

/** The seed that was given, or else a random one. */
export function seedOf(seed: number | bigint | undefined): number | bigint {
  if (seed === undefined) return Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
  if (typeof seed !== 'bigint') return integer('seed', seed, 0, Number.MAX_SAFE_INTEGER);
  if (seed >= 0n && seed <= LARGEST_SEED) return seed;
  throw new RangeError(`seed is ${seed}, but it must be from 0 to ${LARGEST_SEED}`);
}

/** Refuses a name that is mistyped, which would otherwise change nothing. */
export function known<T extends object>(options: T, ...names: (keyof T & string)[]): T {
  if (Object(options) !== options)
    throw badType('options', options, `an object such as { ${names.join(', ')} }`);
  const other = Object.keys(options).find((name) => !(names as string[]).includes(name));
  if (other === undefined) return options;
  throw new TypeError(`there is no option ${shown(other)}; there are ${names.join(', ')}`);
}
