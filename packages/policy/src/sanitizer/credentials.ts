import type { Finding } from './finding.ts';
import { anyOf, applyRules, pattern, type Rule } from './rule.ts';
import { findWithSecretlint } from './secretlint.ts';

const LABEL = anyOf(
  /pass(?:word|wd|phrase|code)|pwd|[_-]pass|secret|token|credentials?/,
  /(?:api|access|secret|private|account|auth|license|encryption|signing)[ _-]?key(?:[ _-]?base)?/,
  /contrasena|clave|passwort|senha|mot de passe|密码|密碼|密钥|口令|كلمه (?:المرور|السر)/,
);
const ASSIGNED = /["'*`]{0,3}[ \t]{0,8}(?:=>|:=|[:=])\*{0,2}\s{0,8}/;
const SPOKEN =
  / ?(?:(?:for|to|de|del) (?:[\w.-]{1,16} ){1,3})?(?:is|was|es|era|ist|lautet|est|是|为|هي)(?: now)?:? ?/;
const STAND_IN = /^(?:[$%<{[(]|(.)\1*$|your[_ -]|process\.env|os\.|[a-z_.]+[([]|https?:|[a-z]+\.[a-z_.]+$)/i;
const LONGEST_QUOTED = 64;

/** Tells a value from a word, a date or a time that merely follows "password". */
function looksSecret(value: string): boolean {
  if (STAND_IN.test(value) || /^\d{1,4}[-/.:]\d\d?\b|^\d+-[a-z]+$/.test(value)) return false;
  return /\d|[!@#$%^&*+_]./.test(value) || (value.length >= 16 && /[a-z][A-Z]/.test(value));
}

function isRandom(value: string): boolean {
  return /\d/.test(value) || /[a-z][A-Z]/.test(value);
}

const RULES: readonly Rule[] = [
  {
    name: 'private-key',
    pattern: pattern(
      'g',
      /-----BEGIN[ A-Z0-9]{0,24}PRIVATE KEY(?: BLOCK)?-----/,
      /(?:\s{0,40}(?:(?:Proc-Type|DEK-Info|Version|Comment): [ -~]{1,80}|[A-Za-z0-9+/=\\]{16,4096})){0,400}/,
      /(?:[\sA-Za-z0-9+/=\\]{0,80}-----END[ A-Z0-9]{0,40}-----)?/,
    ),
  },
  {
    name: 'api-key',
    pattern: pattern(
      'g',
      /(?<![A-Za-z0-9])/,
      anyOf(
        /[sr]k_(?:live|test)_\w{16,512}|whsec_\w{24,512}|sk-[\w-]{20,512}|xai-\w{32,512}/,
        /(?:AKIA|ASIA)[A-Z0-9]{16}\b|LTAI[A-Za-z0-9]{12,24}|AIza[\w-]{30,64}|ya29\.[\w-]{20,2048}/,
        /GOCSPX-[\w-]{20,64}|SG\.[\w-]{16,64}\.[\w-]{16,128}|(?:SK|key-)[0-9a-f]{32}\b|do[opr]_v1_\w{64}/,
        /pypi-[\w-]{40,512}|AGE-SECRET-KEY-1\w{58}|\d{8,10}:AA[\w-]{30,40}/,
      ),
    ),
    // A slug such as "sk-notes-from-the-2024-hearing" has no long unbroken part.
    accept: (value) => /[A-Za-z0-9]{12}/.test(value) || /[a-z][A-Z]/.test(value),
  },
  // Whatever their case, length or neighbours, which secretlint is strict about.
  {
    name: 'access-token',
    pattern: /(?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-)[\w-]{20,512}|\bakia[a-z0-9]{16}\b/gi,
  },
  { name: 'webhook', pattern: /\/api\/webhooks\/\d{8,24}\/[\w-]{30,128}/g },
  {
    name: 'password',
    pattern:
      /(?:--(?:password|token|api-key) |<(?:password|secret|token|apikey)>|(?<!\S)(?:-u|--user) [\w.@-]{1,48}:)(?<value>[!-;=?-~]{6}[!-;=?-~]*)/gi,
    accept: looksSecret,
  },
  {
    name: 'pin',
    pattern: pattern(
      'gi',
      /\b(?:pin|passcode|(?:door|alarm|security|access) code)(?: code| number)?/,
      anyOf(ASSIGNED, SPOKEN),
      /(?<value>\d{4,8})(?![\w/-]|[.:]\d)/,
    ),
  },
  { name: 'jwt', pattern: /(?<![\w-])eyJ[\w-]{8}[\w-]*\.[\w-]{8}[\w-]*\.[\w-]*/g },
  {
    name: 'authorization',
    pattern:
      /(?:bearer|authorization["']?: ?["']?(?:basic|token|bot))\s{1,8}(?<value>[\w.~+/=-]{12}[\w.~+/=-]*)/gi,
    accept: (value) => isRandom(value) && !STAND_IN.test(value),
  },
  {
    name: 'url-password',
    pattern: /:\/\/[^\s:/@]{0,64}:(?<value>[!-.0-?A-~]{1,128}@[\w.-]{1,128})/g,
    accept: (value) => !/^(?:[$<{]|\*+@)/.test(value),
  },
  {
    name: 'password',
    pattern: pattern('gi', LABEL, ASSIGNED, `["'](?<value>[ !#-&(-~]{6,${LONGEST_QUOTED}})(?=["'])`),
    accept: (value, text, start) =>
      looksSecret(value) ||
      (!STAND_IN.test(value) &&
        /pass[a-z]*(?:["'] ?:| ?=) ?.$/i.test(text.slice(Math.max(0, start - 16), start))),
  },
  {
    name: 'password',
    pattern: pattern('gi', LABEL, anyOf(ASSIGNED, SPOKEN), /["'`]?(?<value>[!#-&(-_a-~]{6}[!#-&(-_a-~]*)/),
    accept: (value, text, start) => {
      const bare = value.replace(/[.,;:)]{1,3}$/, '');
      const plainlySet = text[start - 1] === '=' && !STAND_IN.test(bare);
      return bare.length >= 6 && (plainlySet || looksSecret(bare)) && bare.length;
    },
  },
];

/** Matches the end of text in which a credential that has spaces in it may have begun. */
export const UNFINISHED = pattern(
  'i',
  `(?:-----BEGIN[ A-Z0-9]{0,42}|${LABEL}${ASSIGNED.source}["'][ !#-&(-~]{0,${LONGEST_QUOTED}})$`,
);

export function findCredentials(text: string): Finding[] {
  return findWithSecretlint(text).concat(applyRules('credential', RULES, text));
}
