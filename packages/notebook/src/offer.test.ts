import { expect, test } from 'vitest';
import { TranscriptOffer } from './offer.ts';

function composer(id = 'a') {
  const made = { id, sequence: 3, added: [], hear: (text) => (made.added.push(text), made.sequence++) };
  return made;
}

test('it goes once into the composer as it was at consent, and never into another', () => {
  const [mine, other] = [composer(), composer('b')];
  const offer = new TranscriptOffer(mine);
  expect([
    offer.use(other, 'x'),
    offer.append(other, 'x'),
    offer.use(mine, 'x'),
    offer.use(mine, 'x'),
    offer.append(mine, 'x'),
  ]).toEqual(['refused', 'refused', 'used', 'refused', 'refused']);
  expect([mine.added, other.added]).toEqual([['x'], []]);
});

test('after typing, it adds nothing until asked to append', () => {
  const mine = composer();
  const offer = new TranscriptOffer(mine);
  mine.sequence++;
  expect([offer.use(mine, 'x'), [...mine.added], offer.append(mine, 'x'), mine.added]).toEqual([
    'changed',
    [],
    'used',
    ['x'],
  ]);
});
