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

  const { session }: { session: Session } = $props();
  const settings = $derived(session.approvals.settings);

  // config.toml may have been edited since the unlock.
  onMount(() => void session.approvals.refresh());
</script>

<Pane title={t.settings.title} onback={() => session.desk.goHome()}>
  <AutoLock {session} />
  <SafetyList {session} />
  <section class="card stack tight">
    <h3>{t.passphrase.label}</h3>
    <p class="small quiet">{t.settings.passphraseHint}</p>
    <Unfolding label={t.settings.passphraseTitle}>
      {#snippet children(close)}<ChangePassphrase {session} onclose={close} />{/snippet}
    </Unfolding>
  </section>
  {#if settings}
    <Passkeys {session} passkeys={settings.passkeys} />
    <ProviderSettings {session} passkeys={settings.passkeys} />
    <ApprovalRules {session} {settings} />
  {/if}
  <section class="card stack tight">
    <Bullets title={t.settings.aboutTitle} items={t.settings.about} />
  </section>
</Pane>
