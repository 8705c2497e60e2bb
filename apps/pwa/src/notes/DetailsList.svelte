<script lang="ts">
  import type { Details } from '@sayso/protocol';
  import { calendarDay } from '../locales/dates.ts';
  import { t } from '../locales/text.ts';

  const { details = {} }: { details?: Details } = $props();
  const rows = $derived(
    [
      [
        t.document.fields.happened,
        [details.happenedOn && calendarDay(details.happenedOn), details.happened].filter(Boolean).join(', '),
      ],
      ...(['place', 'people', 'officer', 'report', 'notebook'] as const).map((name) => [
        t.details[name],
        details[name],
      ]),
      [t.details.tags, details.tags?.join(', ')],
    ].filter(([, value]) => value),
  );
</script>

{#if rows.length > 0}
  <dl class="pairs small">
    {#each rows as [name, value] (name)}<dt>{name}</dt>
      <dd><bdi>{value}</bdi></dd>{/each}
  </dl>
{/if}
