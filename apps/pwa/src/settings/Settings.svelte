<script lang="ts">
  import { onMount } from 'svelte';
  import Pane from '../components/Pane.svelte';
  import Unfolding from '../components/Unfolding.svelte';
  import { t } from '../locales/text.ts';
  import ProviderSettings from '../qwen/ProviderSettings.svelte';
  import type { Session } from '../state/session.svelte.ts';
  import ApprovalRules from './ApprovalRules.svelte';
  import AutoLock from './AutoLock.svelte';
  import ChangePassphrase from './ChangePassphrase.svelte';
  import Passkeys from './Passkeys.svelte';
  import Bullets from '../components/Bullets.svelte';
  import SafetyList from '../safety/SafetyList.svelte';
  import LinkRow from '../components/LinkRow.svelte';
  import { isHosted } from '../host/kind.ts';
  import ServerSettings from '../qwen/ServerSettings.svelte';
  import LanguagePicker from './LanguagePicker.svelte';

  const { session }: { session: Session } = $props();
  const settings = $derived(session.approvals.settings);

  // config.toml may have been edited since the unlock.
  onMount(() => void (isHosted && session.approvals.refresh()));
</script>

<Pane title={t.settings.title} onback={() => session.desk.goHome()}>
  <AutoLock {session} />
  <SafetyList {session} />
  <section class="card stack tight">
    <LanguagePicker />
    <ul class="bare">
      <LinkRow
        title={t.importing.title}
        detail={t.importing.summary}
        onclick={() => session.desk.open({ name: 'import' })}
      />
      <LinkRow
        title={t.check.title}
        detail={t.check.summary}
        onclick={() => session.desk.open({ name: 'check' })}
      />
    </ul>
  </section>
  <section class="card stack tight">
    <h3>{t.passphrase.label}</h3>
    <p class="small quiet">{t.settings.passphraseHint}</p>
    <Unfolding label={t.settings.passphraseTitle}>
      {#snippet children(close)}<ChangePassphrase {session} onclose={close} />{/snippet}
    </Unfolding>
  </section>
  {#if settings}
    <Passkeys {session} passkeys={settings.passkeys} />
    <section class="card stack tight">
      <h3>{t.connectors.groupTitle}</h3>
      <ul class="bare">
        {#each ['assistant', 'connectors', 'bots', 'agents'] as const as name (name)}<LinkRow
            title={t[name].title}
            detail={t[name].summary}
            onclick={() => session.desk.open({ name })}
          />{/each}
      </ul>
    </section>
    <ProviderSettings {session} passkeys={settings.passkeys} />
    <ServerSettings {session} hasPasskey={settings.passkeys.length > 0} />
    <ApprovalRules {session} {settings} />
  {/if}
  <section class="card stack tight">
    <Bullets
      title={t.settings.aboutTitle}
      items={isHosted ? t.settings.about : [...t.settings.about, t.browserOnly.trust]}
    />
  </section>
</Pane>
