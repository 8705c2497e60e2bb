/** A date box can hold a year of six digits, or half a date. */
export function validDate({ value }: HTMLInputElement): string | undefined {
  return /^\d{4}-\d\d-\d\d$/.test(value) ? value : undefined;
}
