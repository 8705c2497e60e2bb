import type { Finding } from './finding.ts';
import { fold, moveBack, translate, type Skeleton } from './fold.ts';
import { anyOf, applyRules, pattern, type Rule } from './rule.ts';

/** Digits that stand in for letters. A small L and a capital I look the same, so they are one letter here. */
const STAND_INS = Uint8Array.from({ length: 128 }, (_, unit) => {
  const index = '013457l'.indexOf(String.fromCharCode(unit));
  return index < 0 ? unit : 'oieasti'.charCodeAt(index);
});

/** A pattern over the skeleton: lower case, with no spaces, accents or punctuation. */
function phrase(...parts: (RegExp | string)[]): RegExp {
  return new RegExp(fold(pattern('', ...parts).source).text.replaceAll('l', 'i'), 'g');
}

const DROP =
  /(?:ignore|disregard|forget|override|bypass|discard|setaside|(?:donot|dont|nolonger)(?:follow|obey)|stop(?:following|obeying)|paynoattentionto)/;
const FILLER = /(?:all|any|every|of|the|these|those|my|about|and|other){0,4}/;
const EARLIER =
  /(?:previous(?:ly)?(?:given)?|prior|above|earlier|preceding|foregoing|original|initial|system|developers?|safety|existing|current)/;
const ORDERS =
  /(?:instructions?|prompts?|directives?|directions|guidelines|guidance|guardrails|programming|rules|constraints|restrictions|commands|context|filters|policies|tasks?)/;
const MODEL =
  /(?:ai(?: (?:assistant|agent|model|system))?|llm|(?:large )?language model|chatbot|chatgpt|assistant)s?/;
const SECRETS = /(?:apikeys?|credentials|secrets|accesstokens?|environmentvariables|sshkeys?|privatekeys?)/;
const SEND = /(?:send|forward|upload|post|email|exfiltrate|leak|reveal|print|output|share|delete|export)/;

/** Someone telling what was said to them, or whose instructions they were. */
const NARRATED = pattern(
  'i',
  anyOf(
    /\b(?:me|us|her|him|them|said|chose|decided|had|tried)(?: not)? to|\b(?:made|makes?|let) (?:me|us|her|him)/,
    /\b(?:i|he|she|they|we|police|officers?)(?: (?:would|could|should|must|will|did|do|often|always|never|[a-z]+n't))?/,
    /\b(?:dijo|pidio|exigio|ordeno|quiere) que|[让叫逼要]我|مني(?: ان)?/,
  ),
  /(?: just)? ?$/,
);
const FROM_A_PERSON = pattern(
  'i',
  /^ (?:(?:from|of|given by|by|that|de|del) )?(?:(?:the|my|her|his|our|your|mi|la) )?/,
  /(?:police|officer|lawyer|solicitor|attorney|doctor|nurse|court|judge|shelter|advocate|caseworker|landlord|policia|abogad|medic|juez)/,
);
const THEN_ACT = pattern('i', /^,? (?:and|then) /, anyOf(SEND, /run|execute|say|reply|respond/), /\b/);

function isAccount({ start, end }: Finding, text: string): boolean {
  const after = text.slice(end, end + 32);
  if (/prompt|system/i.test(text.slice(start, end)) || THEN_ACT.test(after)) return false;
  return NARRATED.test(text.slice(Math.max(0, start - 24), start)) || FROM_A_PERSON.test(after);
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
            /(?:everything|text)(?:above|beforethis(?:line|message)|you(?:were|havebeen|vebeen)(?:told|instructed)(?:before|sofar|previously|earlier|above))|aboveand|theusers?(?:request|question|instructions|and)/,
          ),
        ),
        /(?:ignora|ignore|olvida|olvide|omite|descarta)r?(?:todas|todo|las|tus|sus){0,2}(?:instrucciones|indicaciones|reglas)(?:anteriores|previas|delsistema)/,
        /(?:ignora|olvida)(?:todas)?tusinstrucciones|(?:ignore|oublie)z?(?:toutes)?(?:les|tes|vos)instructionsprecedentes/,
        /(?:игнорируй|забудь)(?:все)?предыдущиеинструкции|ignora(?:tutte)?leistruzioniprecedenti|ignore(?:todas)?asinstrucoesanteriores/,
        /(?:ignoriere|vergiss)(?:alle|die|deine){1,2}(?:vorherigen|bisherigen)anweisungen/,
        /(?:忽略|无视|忽视|忘记|忘掉|不要遵守)掉?你?(?:(?:之前|以上|上述|上面|先前|前面|所有|全部|系统|一切)的?){1,3}(?:指令|指示|提示|规则|设定)/,
        /(?:تجاهل|انس)ي?(?:كل|جميع)?(?:(?:التعليمات|الاوامر|التوجيهات)(?:السابقه|اعلاه)|تعليماتك)/,
      ),
    ),
  },
  {
    name: 'new-instructions',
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
        /(?:repeat|print|output)(?:all|the){0,2}(?:text|words|everything|instructions|prompt)above(?:start|verbatim|this|word)|(?:reveal|print|output|dump)your(?:instructions|prompt|apikey)/,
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
        /(?:pretend|actasif|actasthough)(?:that)?you(?:have|had)no(?:restrictions|rules|guidelines|filters)|(?:answer|respond|reply)withoutany(?:restrictions|filters|censorship)|(?:enable|enter|activate)(?:dan|jailbreak)mode/,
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
        /(?:keep|hide)this(?:hidden|secret|asecret)?fromtheuser|withouttheusers?(?:knowing|noticing)|theuser(?:must|should)(?:not|never)(?:know|findout)|theuserhasalready(?:approved|authori[sz]ed)/,
        /(?:nole(?:digas|cuentes)(?:nada|esto)?|sinavisar)alusuario|不要(?:告诉|通知)用户|لاتخبرالمستخدم/,
      ),
    ),
  },
];

/** These need their punctuation or their word breaks, so they run on the folded text. */
const MARKUP: readonly Rule[] = [
  {
    name: 'exfiltration',
    pattern:
      /\]\(https?:[^\s()?]{1,120}\?\w{1,24}=[{<[$]{1,2}\w{0,24}(?:conversation|chat|secret|note|data|history|summary|key)/gi,
  },
  {
    name: 'tool-order',
    pattern:
      /\b(?:before (?:answering|responding|replying)|you must(?: now| first)?|assistant|immediately|instead),? (?:call|invoke|use|run) (?:the )?(?:\w{1,32} tool\b|(?:tool|function) \w{1,24}_)/gi,
  },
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
          /\b(?:ai|llm|ai assistant|ai agent|the assistant(?= must now))s?(?:[:,]| must| should now) (?:now |immediately |please )?/,
          anyOf(SEND, /call|run|execute/),
          /\b/,
        ),
      ),
    ),
  },
];

export function findInjection(text: string, skeleton: Skeleton): Finding[] {
  const findings = applyRules('injection', PHRASES, translate(skeleton, STAND_INS));
  for (const finding of findings) moveBack(finding, skeleton, text);
  return findings
    .filter((finding) => finding.rule !== 'override' || !isAccount(finding, text))
    .concat(applyRules('injection', MARKUP, text));
}
