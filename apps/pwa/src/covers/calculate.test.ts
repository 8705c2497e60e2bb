import { expect, test } from 'vitest';
import { CLEARED, press, rounded } from './calculate.ts';

test.each([
  ['2+3×4=', '14'],
  ['8−2−1=', '5'],
  ['9÷4÷2=', '1.125'],
  ['.1+.2=', '0.3'],
  ['.1+.2−.3=', '0'],
  ['1÷3=×3=', '1'],
  ['50+10%=', '55'],
  ['200×15%=', '30'],
  ['6+×2=', '12'],
  ['5×±3=', '-15'],
  ['12⌫⌫⌫7', '7'],
  ['1..5', '1.5'],
  ['1+1=7', '7'],
  ['1÷0=', 'Infinity'],
  ['1÷0=4+1=', '5'],
])('%s shows %s', (keys, shown) => {
  expect(rounded(Number([...keys].reduce(press, CLEARED).entry))).toBe(shown);
});
