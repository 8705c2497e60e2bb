<script lang="ts">
  import LinkRow from '../components/LinkRow.svelte';
  import { t } from '../locales/text.ts';
  import type { SafetyTopic } from '../state/desk.svelte.ts';
  import { face } from '../state/face.svelte.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { isHosted } from '../host/kind.ts';

  const { session }: { session: Session } = $props();
  const backup = $derived(session.backups);

  // The second passphrase has no state here, since neither vault knows of the other.
  const details = $derived<Record<SafetyTopic, string>>({
    hiding: face.outward.hideShortcut,
    disguise: face.name,
    backup: backup ? t.backup.unprotected(backup.notesInNoBackup) : t.backup.summary,
    travel: t.travel.summary,
    duress: t.duress.summary,
    panic: face.outward.isPanicArmed ? t.on : t.off,
    ephemeral: face.isEphemeral || face.outward.startsEphemeral ? t.on : t.off,
  });
</script>

<section class="card stack tight">
  <h3>{t.safetyTitle}</h3>
  <ul class="bare">
    {#each (Object.keys(details) as SafetyTopic[]).filter((topic) => isHosted || topic !== 'ephemeral') as topic (topic)}
      <LinkRow
        title={t[topic].title}
        detail={details[topic]}
        onclick={() => session.desk.open({ name: 'safety', page: topic })}
      />
    {/each}
  </ul>
</section>
