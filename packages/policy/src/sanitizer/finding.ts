export interface Finding {
  kind: 'credential' | 'personal' | 'injection';
  rule: string;
  /** Offsets into the scanned text, in UTF-16 units. `end` is exclusive. */
  start: number;
  end: number;
}

/** Sorts, joins overlapping findings of one kind, and drops personal data that lies inside a credential. */
export function tidy(findings: Finding[]): Finding[] {
  const kept: Finding[] = [];
  const last: Partial<Record<Finding['kind'], Finding>> = {};
  for (const finding of findings.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const earlier = last[finding.kind];
    if (earlier && finding.start < earlier.end) earlier.end = Math.max(earlier.end, finding.end);
    else if (finding.kind !== 'personal' || finding.end > (last.credential?.end ?? 0))
      kept.push((last[finding.kind] = finding));
  }
  return kept;
}
