import type { Finding } from './finding.ts';
import { anyOf, applyNear, applyRules, pattern, type Rule } from './rule.ts';

const ALONE = /(?<![\w+]|\d[.,/-])/;
const ENDS = /(?!\w|[.,/:-]\d)/;
const LINK =
  /(?:[ .:#=_"'-]{0,4}(?:number|num|no|is|was|es|de|at|on|al|me|号码|号|是|为|هو|رقم)){0,4}[ .:#="'-]{0,4}/;
const NOT_PERSONAL = pattern(
  'i',
  anyOf(
    /\b(?:report|case|incident|crime|ref|reference|docket|order|invoice|ticket|claim|badge|tracking|isbn)/,
    /\b(?:serial|receipt|cad|denuncia|expediente|caso|folio|pedido)|案件|案号|编号|回执|订单|بلاغ|محضر|قضيه|[$€£¥]/,
  ),
  /(?: number(?: [a-z]{1,8}){1,3}(?= is| was))?/,
  /(?:[ .:#]{0,3}(?:number|numero|no|is|was|es|号|是|为|رقم)){0,3}[ .:#]{0,3}(?:[A-Z]{1,4}-)?$/,
);
const CURRENCY = /^ ?(?:[€$£元]|euros?|dollars|dolares|pesos|yuan|ريال|جنيه|دينار)/i;
const DATE =
  /^(?:\d\d?([-./])\d\d?\1(?:19|20)\d\d|(?:19|20)\d\d([-./])\d\d?\2\d\d?|\d\d([-./])\d\d\3\d\d )(?!\d)/;

function digitsOf(value: string): string {
  return value.replace(/\D/g, '');
}

/** A report number or an amount can have the shape of a phone number, and is part of the account. */
function standsAlone(value: string, text: string, start: number): boolean {
  const end = start + value.length;
  return (
    !NOT_PERSONAL.test(text.slice(Math.max(0, start - 44), start)) && !CURRENCY.test(text.slice(end, end + 8))
  );
}

function hasDigits(value: string, least: number, most: number): boolean {
  const { length } = digitsOf(value);
  return length >= least && length <= most && !DATE.test(value);
}

function passesLuhn(value: string): boolean {
  let sum = 0;
  for (let at = value.length - 1, doubled = false; at >= 0; at--) {
    const digit = value.charCodeAt(at) - 48;
    if (digit < 0) continue;
    sum += doubled ? ((digit * 2) % 10) + (digit > 4 ? 1 : 0) : digit;
    doubled = !doubled;
  }
  return sum % 10 === 0;
}

/** The pattern can run on into the next word, so this gives the length at which the checksum holds. */
function ibanLength(value: string): number {
  const add = (rest: number, at: number): number => {
    const unit = value.charCodeAt(at) | 0x20;
    return (unit > 0x60 ? rest * 100 + unit - 87 : rest * 10 + unit - 48) % 97;
  };
  for (let at = 4, rest = 0, count = 4; at < value.length; at++) {
    if (value[at] === ' ' || value[at] === '-') continue;
    rest = add(rest, at);
    const atBreak = ++count >= 15 && (value[at + 1] ?? ' ') === ' ';
    if (atBreak && [0, 1, 2, 3].reduce(add, rest) === 1 && hasDigits(value, 10, 34)) return at + 1;
  }
  return 0;
}

const SPOKEN_DIGIT = anyOf(
  /zero|oh|one|two|three|four|five|six|seven|eight|nine/,
  /cero|uno|dos|tres|cuatro|cinco|seis|siete|ocho|nueve/,
);

const WORDED: readonly Rule[] = [
  { name: 'email', pattern: /@(?<=(?<lead>[\w.%+'-]{0,63}\w)@)(?:[a-z0-9-]{1,63}\.){1,6}[a-z]{2,24}/gi },
  {
    name: 'email',
    pattern: pattern(
      'gi',
      /(?=[@[(])(?<=(?<lead>[\w.+-]{1,64} ?))(?:@ |[[(](?:at|arroba)[\])] ?)/,
      /(?:[a-z0-9-]{1,40}(?:\.| \. | dot | ?[[(](?:dot|punto)[\])] ?)){1,3}[a-z]{2,12}\b/,
    ),
  },
  {
    name: 'email',
    pattern:
      / (?:at|arroba) (?<=(?<lead>[\w.+-]{1,64}) \w+ )[a-z0-9-]{1,40} (?:dot|punto) (?:com|org|net|edu|es)\b/gi,
  },
  {
    // As dictation can give it.
    name: 'number',
    pattern: pattern('gi', /\b/, SPOKEN_DIGIT, `(?:[ ,-]{1,2}${SPOKEN_DIGIT}){8,18}\\b`),
    accept: (value, text, start) =>
      !/^(?:one\W+two\W+three|uno\W+dos\W+tres)/i.test(value) && standsAlone(value, text, start),
  },
];

const NUMBERED: readonly Rule[] = [
  {
    name: 'card',
    pattern: pattern(
      'g',
      ALONE,
      /[2-6]\d{3}(?:\d{9,15}|(?:[ .-]{1,2}\d{4}){3}(?: \d{3})?|[ -]\d{6}[ -]\d{4,5})(?!\d)/,
    ),
    accept: (value, text, start) =>
      (passesLuhn(value) || (/ \d{3}$/.test(value) && passesLuhn(value.slice(0, -4)))) &&
      standsAlone(value, text, start),
  },
  { name: 'bank', pattern: /\b[a-z]{2}\d\d(?:[ -]?[a-z0-9]){11,30}/gi, accept: ibanLength },
  {
    name: 'bank',
    pattern: pattern(
      'gi',
      /(?:\b(?:account|acct|routing|aba|sort code|bsb|clabe|cuenta|card|tarjeta)|账号|账户|帐号|银行卡|卡号|حسابي?)/,
      LINK,
      /(?<value>\d\d-\d\d-\d\d|\d(?:[ -]?\d){6,23})(?!\d)/,
    ),
    accept: (value) => !DATE.test(value),
  },
  {
    name: 'id',
    pattern: pattern(
      'g',
      ALONE,
      anyOf(
        // The US, Spain, China, the UK, Mexico, Brazil, the Emirates, Egypt and Pakistan.
        /\d{3}[- .]\d\d[- .]\d{4}|A-?\d{9}|A-?\d{3}[- ]\d{3}[- ]\d{3}|(?:\d{8}|[XYZ]-?\d{7})-?[A-HJ-NP-TV-Z]/,
        /[1-8]\d{5} ?(?:19|20)\d\d[01]\d[0-3]\d ?\d{3}[\dXx]|[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]/,
        /[A-Z]{4}\d{6}[HM][A-Z]{5}[A-Z\d]\d|\d{3}\.\d{3}\.\d{3}-\d\d|784-?\d{4}-?\d{7}-?\d/,
        /[23]\d\d(?:0[1-9]|1[0-2])[0-3]\d{8}|\d{5}-\d{7}-\d/,
      ),
      ENDS,
    ),
    accept: standsAlone,
  },
  {
    name: 'id',
    pattern: pattern(
      'gi',
      anyOf(
        /\b(?:ssn|sin|itin|nino|nhs|social security|national (?:id|insurance)|passport|driv(?:er'?s?|ing) licen[cs]e)/,
        /\b(?:(?:tax|state|my|her|his) id|id (?:card|number)|alien|a-number|uscis|green card|visa|medicare|aadhaar)/,
        /\b(?:dni|nie|curp|rfc|cpf|rut|cedula|pasaporte|seguro social)|身份证|护照/,
        /الهويه(?: الوطنيه)?|هويتي|الاقامه|جواز (?:السفر|سفري)|الرقم (?:القومي|الوطني)/,
      ),
      LINK,
      /(?<value>[a-z]{0,5}-?\d(?:[ .-]?\d|[a-z]){5,19})(?!\w)/,
    ),
    accept: (value) => hasDigits(value, 6, 20),
  },
  {
    name: 'phone',
    pattern: /(?<![\w+])(?:\(?\+ ?|00 ?)[1-9](?:[ .()-]{0,3}\d){7,14}(?!\d)/g,
    accept: (value, text, start) =>
      !/^\+\d{1,3}\.\d+$/.test(value) &&
      (value.includes('+') || (hasDigits(value, 11, 17) && standsAlone(value, text, start))),
  },
  {
    name: 'phone',
    pattern: pattern(
      'g',
      ALONE,
      anyOf(
        // North America, a trunk prefix, China, Spain, Latin America, India and Russia.
        /(?:1[ .-]?)?(?:\(\d{3}\) ?|[2-9]\d\d[ .-]?)\d{3}[ .-]?\d{4}/,
        /\(?0[1-9]\d{0,3}\)?(?:[ ./-]?\d){6,9}|1[3-9]\d[ -]?\d{4}[ -]?\d{4}/,
        /[6-9]\d\d(?:[ .-]?\d{3}[ .-]?\d{3}|(?:[ .-]\d\d){3})|[6-9]\d \d{3} \d\d \d\d/,
        /(?:\(\d\d\) ?|[1-9]\d )\d{4,5}[ -]\d{4}|[6-9]\d{4}[ -]\d{5}|8 ?\(?9\d\d\)? ?\d{3}[ -]\d\d[ -]\d\d/,
      ),
      ENDS,
    ),
    accept: (value, text, start) => hasDigits(value, 9, 12) && standsAlone(value, text, start),
  },
  {
    name: 'phone',
    pattern: pattern(
      'gi',
      anyOf(
        /\b(?:(?:tele)?phone|tel|mobile|cell|call|text|whatsapp|fax|(?:my|his|her|new) number)/,
        /\b(?:telefono|movil|celular|llama|mi numero)|电话|手机|هاتفي?|جوالي?|رقمي/,
      ),
      LINK,
      /(?<value>\(?\d(?:[ .()-]{0,2}\d){6,14})/,
      ENDS,
    ),
    accept: (value) => !DATE.test(value),
  },
];
const SIX_DIGITS = /\d(?:\D{0,3}\d){5,64}/g;

export function findPersonal(text: string): Finding[] {
  return applyRules('personal', WORDED, text).concat(applyNear(SIX_DIGITS, 'personal', NUMBERED, text));
}
