import type { Finding } from './finding.ts';
import { anyOf, applyNear, pattern, type Rule } from './rule.ts';

const STREET = anyOf(
  /street|st|avenue|ave|road|rd|boulevard|blvd|lane|ln|drive|dr|court|ct|place|pl|terrace|way|close/,
  /crescent|highway|hwy|parkway|pkwy|square|circle|trail|gardens|grove|mews|row|alley|broadway/,
);
const NOT_A_STREET = pattern(
  'i',
  /\b/,
  anyOf(
    /the|a|an|to|in|on|at|of|and|or|my|his|her|our|their|from|for|by|up|down|was|were|is|i|he|she|we|they/,
    /am|pm|(?:minute|min|hour|day|week|month|year|mile|block|time|car|door|officer)s?|per|one|that|this|into/,
    /(?:family|supreme|district|county|crown|high|magistrates'?|superior|circuit) court|google drive/,
  ),
  /\b/,
);
const UNIT = /(?: (?:[NS][EW]?|[EW])\b)?(?:\.?,? (?:apt|apartment|unit|suite|flat|#)\.? ?#?\w{1,5}\b)?/;
const POSTCODE = /(?:\.?,(?: [a-z]{2,16}){1,3},? [a-z]{2} \d{5}(?:-\d{4})?\b)?/;

const RULES: readonly Rule[] = [
  {
    name: 'address',
    pattern:
      /\b(?:avenida|(?:vivo|vive|vivimos) en (?:la )?calle)(?: (?!a |por |con |y |desde |hace )[a-z]{2,16}){1,4},? \d{1,5}\b(?! (?:veces|minutos|horas|anos|dias))/gi,
  },
  {
    name: 'address',
    pattern: pattern(
      'gi',
      /(?<![\w$]|\d[:.,/])\d{1,6}[a-z]?,? (?:(?:[a-z][a-z'.-]{0,19}|\d{1,3}(?:st|nd|rd|th)) ){1,4}?/,
      STREET,
      /\b/,
      UNIT,
      POSTCODE,
    ),
    // In lower case, as dictation gives it, only words that can hardly be anything else count.
    accept: (value) =>
      !NOT_A_STREET.test(value.replace(/,.*[a-z]{2} \d{5}.*| (?:apt|unit|flat).*/i, '')) &&
      /^\S+ (?:\d\w+ )?[A-Z]| (?:street|st|avenue|ave|road|rd|boulevard|blvd|lane|drive|terrace|crescent)\b/.test(
        value,
      ),
  },
  {
    name: 'address',
    pattern: pattern(
      'g',
      /\b/,
      anyOf(
        /[Pp]\.? ?[Oo]\.? [Bb](?:ox|OX) \d{1,6}|[A-Z]{1,2}\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2}/,
        /(?:[Cc]alle|C\/|[Aa]venida|Avda\.?|Av\.|[Pp]aseo|Plaza|[Cc]arrera|Camino|Calzada|Rua|Via) ?(?:de |del |la |los |las |d[ao]s? ){0,2}[A-Z\d][\w.]{0,19}(?: (?:[A-Z][a-z]{1,19}|de|del|la|los)){0,4},? (?:#|[Nn]o\.?|numero)? ?\d{1,5}(?:-\d{1,3})?/,
        /\d{1,6} (?:Broadway|(?:[A-Z][a-z]{2,19},? ){1,3}(?=(?:Apt|Apartment|Unit|Suite|Flat)\.? #?\d))(?:,? ?(?:Apt|Apartment|Unit|Suite|Flat)\.? #?\w{1,5})?/,
        /\d{1,4},? (?:[Rr]ue|avenue|boulevard|chemin) (?:de |du |des |la |l'){0,2}[A-Z][\w-]{1,24}/,
        /[A-Z][a-z]{2,24}(?:stra(?:ss|ß)e|str\.|weg|platz|gasse|straat) \d{1,4}[a-z]?/,
      ),
      /\b/,
    ),
  },
  {
    name: 'address',
    pattern: pattern(
      'g',
      /[路街道巷弄](?<![知难味报频]道|[走迷]路|[上逛]街)(?= ?[\d一二三四五六七八九十])(?<=(?<lead>(?:(?![在是住到去了的于])[一-鿿]){1,16}).)/,
      / ?[\d一二三四五六七八九十百]{1,5} ?[号號弄](?!线)(?:[\d一二三四五六七八九十]{1,4}(?:号楼|单元|[号栋楼层室])){0,4}/,
    ),
  },
  {
    name: 'address',
    pattern:
      /\d{1,4},? (?:شارع|طريق)(?: [ء-ي]{2,16}){1,2}|شارع(?: [ء-ي]{2,16}){1,3},? (?:رقم|مبني|بنايه|عماره|منزل) ?\d{1,4}/g,
  },
  {
    name: 'coordinates',
    pattern: pattern(
      'gi',
      anyOf(
        /(?<![\w.])[-+]?\d\d?\.\d{3,15} ?°? ?[NS]?[,;/ ] {0,2}[-+]?1?\d\d?\.\d{3,15}(?: ?°? ?[EWO]\b)?/,
        /(?<![\w.])\d\d?(?:\.\d{1,8})? ?°[\d .'"]{0,20}[NS][, ]{0,3}\d{1,3}(?:\.\d{1,8})? ?°[\d .'"]{0,20}[EWO]\b/,
        /\b[NS] ?\d\d? ?°[\d .'",]{1,20}[EWO] ?\d{1,3} ?° ?[\d.'"]{1,12}/,
        /(?:\b(?:lat|latitude?|lon|lng|longitude?)|[北南]纬|[东西]经)["':= ]{0,4}-?\d{1,3}\.\d{2,15}/,
      ),
    ),
  },
];

export function findPlaces(text: string): Finding[] {
  return applyNear(/\d[^\n]{0,16}|[号號弄]/g, 'personal', RULES, text);
}
