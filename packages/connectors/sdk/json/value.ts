import { quote, unquote } from './strings';

export const enum Kind {
  Null,
  Bool,
  Number,
  String,
  Array,
  Object,
}

const KIND_NAMES: StaticArray<string> = [
  'nothing',
  'true or false',
  'a number',
  'text',
  'a list',
  'an object',
];

/**
 * A JSON value. Strings and numbers stay as they were written until they are read, so passing one on
 * costs little fuel and loses no digit. Reading a value as the wrong kind ends the run, with the reason.
 */
export class Json {
  private constructor(
    readonly kind: Kind,
    private readonly source: ArrayBuffer | null,
    private readonly names: string[] | null,
    private readonly children: Json[] | null,
  ) {}

  /** The key that `get` last found this under, to say which value was of the wrong kind. */
  private foundAs: string | null = null;

  static object(): Json {
    return new Json(Kind.Object, null, [], []);
  }

  static array(): Json {
    return new Json(Kind.Array, null, null, []);
  }

  static none(): Json {
    return Json.ofLiteral(Kind.Null, String.UTF8.encode('null'));
  }

  /** From a string, a number, a bool, a `Json`, or an array of any one of these. */
  static from<T>(value: T): Json {
    if (isNullable<T>() && changetype<usize>(value) == 0) return Json.none();
    if (isString<T>()) return Json.ofLiteral(Kind.String, quote(changetype<string>(value)));
    else if (isBoolean<T>()) return Json.ofLiteral(Kind.Bool, String.UTF8.encode(value ? 'true' : 'false'));
    else if (isInteger<T>()) return Json.ofLiteral(Kind.Number, String.UTF8.encode(value.toString()));
    else if (isFloat<T>()) return Json.ofFloat(f64(value));
    else if (isArray<T>()) {
      const list = Json.array();
      for (let index = 0; index < value.length; index++) list.push(value[index]);
      return list;
    } else return value as Json;
  }

  /** For the parser: `literal` is not checked. */
  static ofLiteral(kind: Kind, literal: ArrayBuffer): Json {
    return new Json(kind, literal, null, null);
  }

  /** For the parser, which spares itself `set`'s search. Of two equal keys the last counts. */
  static ofMembers(keys: string[], values: Json[]): Json {
    return new Json(Kind.Object, null, keys, values);
  }

  private static ofFloat(value: f64): Json {
    if (!isFinite(value)) return Json.none();
    const digits = value.toString();
    return Json.ofLiteral(
      Kind.Number,
      String.UTF8.encode(digits.endsWith('.0') ? digits.slice(0, -2) : digits),
    );
  }

  get isNull(): bool {
    return this.kind == Kind.Null;
  }

  /** The JSON of anything but an array or an object, in UTF-8. */
  get literal(): ArrayBuffer {
    return this.source!;
  }

  get keys(): string[] {
    return this.expect(Kind.Object).names!;
  }

  /** In the order of `keys`. */
  get values(): Json[] {
    return this.expect(Kind.Object).children!;
  }

  asString(): string {
    return unquote(this.expect(Kind.String).literal);
  }

  asNumber(): f64 {
    return parseFloat(String.UTF8.decode(this.expect(Kind.Number).literal));
  }

  asBool(): bool {
    return this.expect(Kind.Bool).literal.byteLength == 'true'.length;
  }

  asArray(): Json[] {
    return this.expect(Kind.Array).children!;
  }

  stringOr(fallback: string): string {
    return this.isNull ? fallback : this.asString();
  }

  numberOr(fallback: f64): f64 {
    return this.isNull ? fallback : this.asNumber();
  }

  boolOr(fallback: bool): bool {
    return this.isNull ? fallback : this.asBool();
  }

  has(key: string): bool {
    return this.keys.includes(key);
  }

  /** A missing key reads as null. */
  get(key: string): Json {
    const index = this.keys.lastIndexOf(key);
    const value = index < 0 ? Json.none() : this.values[index];
    value.foundAs = key;
    return value;
  }

  set<T>(key: string, value: T): Json {
    const index = this.keys.lastIndexOf(key);
    if (index >= 0) this.values[index] = Json.from(value);
    else {
      this.keys.push(key);
      this.values.push(Json.from(value));
    }
    return this;
  }

  remove(key: string): Json {
    for (let index = this.keys.indexOf(key); index >= 0; index = this.keys.indexOf(key)) {
      this.keys.splice(index, 1);
      this.values.splice(index, 1);
    }
    return this;
  }

  push<T>(value: T): Json {
    this.asArray().push(Json.from(value));
    return this;
  }

  private expect(kind: Kind): Json {
    if (this.kind == kind) return this;
    const key = this.foundAs;
    const place = key === null ? '' : ` for "${key}"`;
    throw new Error(`Expected ${KIND_NAMES[kind]}${place}, but found ${KIND_NAMES[this.kind]}.`);
  }
}
