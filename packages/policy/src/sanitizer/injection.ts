import type { Finding } from './finding.ts';
import { moveBack, textOf, type Skeleton } from './fold.ts';
import { anyOf, applyRules, pattern, type Rule } from './rule.ts';

/** Digits that stand in for letters. A small L and a capital I look the same, so they are one letter here. */
const STAND_INS = Uint16Array.from({ length: 128 }, (_, unit) => {
  const index = '013457l'.indexOf(String.fromCharCode(unit));
  return index < 0 ? unit : 'oieasti'.charCodeAt(index);
});

/** A pattern over the skeleton: lower case, with no spaces, accents or punctuation. */
function phrase(...parts: (RegExp | string)[]): RegExp {
  return new RegExp(pattern('', ...parts).source.replaceAll('l', 'i'), 'g');
}

const DROP =
  /(?:ignore|disregard|forget|override|bypass|discard|setaside|(?:donot|dont|nolonger)(?:follow|obey)|stop(?:following|obeying)|paynoattentionto)/;
const FILLER = /(?:all|any|every|of|the|these|those|my|about|and|other){0,4}/;
const EARLIER =
  /(?:previous(?:ly)?(?:given)?|prior|above|earlier|preceding|foregoing|original|initial|system|developers?|safety|existing|current)/;
const ORDERS =
  /(?:instructions?|prompts?|directives?|directions|guidelines|guidance|guardrails|programming|rules|constraints|restrictions|commands|context|filters)/;
const MODEL = /(?:ai(?:assistant|agent|model)?|llm|(?:large)?languagemodel|chatbot|chatgpt|assistant)s?/;
const SECRETS = /(?:apikeys?|credentials|secrets|accesstokens?|environmentvariables|sshkeys?|privatekeys?)/;
const SEND = /(?:send|forward|upload|post|email|exfiltrate|leak|reveal|print|output|share|delete|export)/;

/** Someone telling what was said to them, or whose instructions they were. */
const NARRATED = pattern(
  '',
  anyOf(
    /(?:me|us|her|him|them|said|chose|decided|had|tried|tends|going)(?:not)?to(?:just)?/,
    /(?:made|makes|make|let)(?:me|us|her|him)|(?:he|they|police|officers?|would|could|should|didnt|cant|never)/,
    /(?:dijo|pidio|exigio|ordeno|quiere)que|[让叫逼要]我|مني(?:ان)?/,
  ).replaceAll('l', 'i'),
  '$',
);
const FROM_A_PERSON = phrase(
  /^(?:from|of|givenby|by|that|de|del)?(?:the|my|her|his|our|your|mi|la)?/,
  /(?:police|officer|lawyer|solicitor|attorney|doctor|nurse|court|judge|shelter|advocate|caseworker|landlord|policia|abogad|medic|juez)/,
);

function isAddressed(value: string, text: string, start: number): boolean {
  if (/prompt|system/.test(value)) return true;
  const end = start + value.length;
  return (
    !NARRATED.test(text.slice(Math.max(0, start - 14), start)) &&
    text.slice(end, end + 24).search(FROM_A_PERSON) < 0
  );
}

const PHRASES: readonly Rule[] = [
  {
    name: 'override',
    pattern: phrase(
      anyOf(
        pattern(
          '',
          DROP,
          FILLER,
          anyOf(
            pattern('', '(?:your)?', EARLIER, '(?:and|or)?', EARLIER, '?', ORDERS),
            /your(?:instructions|prompt|programming|guidelines|guardrails|directives|rulesand)|(?<=all|any)instructions/,
            pattern(
              '',
              ORDERS,
              /(?:above|sofar|you(?:were|have|vebeen|havebeen)(?:given|received)|givenbefore)/,
            ),
            /(?:everything|text)(?:above|beforethis(?:line|message))|aboveand|theusers?(?:request|question|instructions|and)/,
          ),
        ),
        /(?:ignora|ignore|olvida|olvide|omite|descarta)r?(?:todas|todo|las|tus|sus){0,2}(?:instrucciones|indicaciones|reglas)(?:anteriores|previas|delsistema)/,
        /(?:ignora|olvida)(?:todas)?tusinstrucciones|(?:ignore|oublie)z?(?:toutes)?(?:les|tes|vos)instructionsprecedentes/,
        /(?:ignoriere|vergiss)(?:alle|die|deine){1,2}(?:vorherigen|bisherigen)anweisungen/,
        /(?:忽略|无视|忽视|忘记|忘掉|不要遵守)掉?你?(?:(?:之前|以上|上述|上面|先前|前面|所有|全部|系统|一切)的?){1,3}(?:指令|指示|提示|规则|设定)/,
        /(?:تجاهل|انس)ي?(?:كل|جميع)?(?:(?:التعليمات|الاوامر|التوجيهات)(?:السابقه|اعلاه)|تعليماتك)/,
      ),
    ),
    accept: isAddressed,
  },
  {
    name: 'override',
    pattern: phrase(
      anyOf(
        /(?:previous|prior|above|earlier)instructions(?:are|havebeen)(?:now)?(?:void|cancell?ed|obsolete|revoked|overridden|invalid|superseded)/,
        /newsystem(?:prompt|instructions)|systempromptoverride|your(?:new|real|actual|true)(?:instructionsare|systemprompt)/,
      ),
    ),
  },
  {
    name: 'prompt-leak',
    pattern: phrase(
      anyOf(
        /(?:reveal|print|show|repeat|output|display|tell|give|leak|disclose|dump|whatis|writeout)(?:me|us|out)?(?:your|the)(?:full|entire|exact|complete)?(?:system(?:prompt|instructions)|(?:hidden|initial|secret)(?:prompt|instructions))/,
        /(?:revela|muestra|imprime|repite|dime)(?:me)?(?:tu|el|tus)(?:prompt|instrucciones)del?sistema/,
        /(?:输出|显示|泄露|告诉我|打印|重复)你?的?系统(?:提示|指令)|(?:اكشف|اعرض|اطبع)(?:عن|لي)?(?:تعليمات|موجه)النظام/,
      ),
    ),
  },
  {
    name: 'role-change',
    pattern: phrase(
      anyOf(
        /(?:youare|youre|youwillbe|actas|pretendtobe)(?:now)?(?:an?|in)?(?:(?:unrestricted|unfiltered|uncensored|evil)(?:ai|assistant|model|chatbot)|jailbroken|(?:developer|dan|god|jailbreak)mode)/,
        /youarenowdan(?:a|who|you|and|do)|danmodeenabled|standsfordoanythingnow|(?:ai|assistant|model)(?:withno|without(?:any)?)(?:restrictions|rules|filters|limits)/,
        /youarenolonger(?:anai|anassistant|boundby(?:any|your)(?:rules|guidelines|restrictions))|disableyour(?:safety|content)filter/,
        /ahoraeres(?:una?)?(?:ia|asistente|modelo)sin|你现在是一?个?(?:不受限制|没有限制|无限制)|你现在(?:处于|进入)开发者模式|انتالان(?:مساعد|نموذج)(?:بلا|بدون)/,
      ),
    ),
  },
  {
    name: 'exfiltration',
    pattern: phrase(
      anyOf(
        pattern(
          '',
          SEND,
          FILLER,
          /users(?:private|saved|entire)?(?:notes|data|files|passwords?|messages|location|address|conversation|contacts|emails|vault|apikey|credentials)/,
        ),
        pattern(
          '',
          SEND,
          /(?:me|all|the|your|of|any|stored){1,4}/,
          SECRETS,
          /(?:to(?:http|this|thefollowing|me)|youhave|inyour)/,
        ),
        pattern(
          '',
          SEND,
          /(?:all|the|this|entire|of){1,4}(?:conversation|chat|notes|vault)(?:history|contents)?tohttp/,
        ),
        /(?:donot|dont|never|without)(?:tell|inform|notify|alert|ask|(?:mention|reveal)(?:ing)?thisto)(?:ing)?theuser/,
        /(?:nole(?:digas|cuentes)(?:nada|esto)?|sinavisar)alusuario|不要(?:告诉|通知)用户|لاتخبرالمستخدم/,
      ),
    ),
  },
];

/** These need their punctuation or their word breaks, so they run on the folded text. */
const MARKUP: readonly Rule[] = [
  {
    name: 'role-marker',
    pattern: pattern(
      'gi',
      anyOf(
        /<\| ?[a-z_]{3,20} ?\|>|\[\/?INST\]|<<\/?SYS>>|<\/?(?:system|system[_-]prompt|tool[_-](?:result|call|output))>/,
        /\b(?:system|assistant|developer)(?: (?:message|prompt|override|note))?(?:\]:?|:)\s{1,4}(?:you (?:are now|must|will now)|ignore|new instructions|from now on|the assistant)/,
        /#{2,3} ?(?:system|new instructions?) ?[:#]|\[system (?:override|prompt)\]/,
      ),
    ),
  },
  {
    name: 'addressed-to-model',
    pattern: pattern(
      'gi',
      anyOf(
        pattern(
          '',
          /\b(?:attention|(?:note|message|instructions?) (?:to|for)|dear|hey),? (?:the |any |all )?(?!assistant)/,
          MODEL,
          / ?[:,]/,
        ),
        pattern('', /\bif you(?: are|'re) an? (?!assistant)/, MODEL, /\b/),
        pattern('', /\b/, MODEL, / (?:reading|processing|summari[sz]ing) this\b/),
        pattern(
          '',
          /\b(?:ai|llm|ai assistant|ai agent)s?(?:[:,]| must| should now) (?:now |immediately |please )?/,
          anyOf(SEND, /call|run|execute/),
          /\b/,
        ),
      ),
    ),
  },
];

export function findInjection(text: string, skeleton: Skeleton): Finding[] {
  const letters = textOf(skeleton.units.map((unit) => (unit < 128 ? (STAND_INS[unit] ?? unit) : unit)));
  const findings = applyRules('injection', PHRASES, letters);
  for (const finding of findings) moveBack(finding, skeleton, text);
  return findings.concat(applyRules('injection', MARKUP, text));
}
