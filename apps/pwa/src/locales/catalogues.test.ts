import { expect, test } from 'vitest';
import { ar } from './ar.ts';
import { en } from './en.ts';
import { es } from './es.ts';
import { zh } from './zh.ts';

/** The type lets a translation leave out an error or a list item. Folder names are themselves translated. */
function pathsIn(value, path = '') {
  if (typeof value !== 'object' || path.endsWith('.folders')) return [path];
  return Object.entries(value)
    .flatMap(([key, each]) => pathsIn(each, `${path}.${key}`))
    .sort();
}

test.each(Object.entries({ es, zh, ar }))('%s has every string that English has', (_name, catalogue) => {
  expect(pathsIn(catalogue)).toEqual(pathsIn(en));
  expect(catalogue.header.hide).not.toBe(en.header.hide);
});
