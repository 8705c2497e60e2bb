// Copied into a scaffold, to reach the parts of the SDK that the examples leave alone.
import {
  getState,
  input,
  Json,
  Kind,
  openPage,
  output,
  parse,
  readFile,
  Request,
  runCommand,
  setState,
  stringify,
  writeFile,
} from '../sdk';

/** Decodes every string and encodes it again, which passing a value straight on would not. */
function rebuilt(value: Json): Json {
  if (value.kind == Kind.String) return Json.from(value.asString());
  if (value.kind == Kind.Bool) return Json.from(value.asBool());
  if (value.kind == Kind.Array) return Json.from(value.asArray().map<Json>((item: Json) => rebuilt(item)));
  if (value.kind != Kind.Object) return value;
  const copy = Json.object();
  for (let index = 0; index < value.keys.length; index++)
    copy.set(value.keys[index], rebuilt(value.values[index]));
  return copy;
}

export function rebuild(): i32 {
  return output(rebuilt(input()));
}

export function codeUnits(): i32 {
  const text = input().asString();
  const units = Json.array();
  for (let index = 0; index < text.length; index++) units.push(text.charCodeAt(index));
  return output(units);
}

export function reformat(): i32 {
  return output(Json.from(stringify(parse(input().asString()))));
}

export function halve(): i32 {
  return output(
    Json.from(
      input()
        .asArray()
        .map<f64>((item: Json) => item.asNumber() / 2),
    ),
  );
}

export function callHost(): i32 {
  const page = new Request('https://example.org/a', 'PUT')
    .header('Accept', 'text/plain')
    .keyHeader('X-Key')
    .body('é')
    .fetchText();
  const reply = new Request('https://example.org/b', 'POST').json(Json.from([1, 2])).fetchJson();
  const path = writeFile('out.txt', readFile('in.txt'), true);
  openPage('https://example.org/c');
  const ran = runCommand(['ls', '-l'], '~/letters');
  setState('gone', null);
  return output(
    Json.object()
      .set('page', Json.array().push(page.ok).push(page.headers.get('etag')).push(page.body))
      .set('reply', Json.array().push(reply.ok).push(reply.status).push(reply.json))
      .set('path', path)
      .set('ran', Json.array().push(ran.exitCode).push(ran.stdout).push(ran.stderr))
      .set('state', getState('gone')),
  );
}
