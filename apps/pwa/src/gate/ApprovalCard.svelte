<!-- Not modal: Lock stays in reach, and a sentence that is being typed carries on. -->
<script lang="ts">
  import type { PendingApproval } from '@sayso/protocol';
  import { onDestroy } from 'svelte';
  import Notice from '../components/Notice.svelte';
  import PassphraseField from '../components/PassphraseField.svelte';
  import { t } from '../locales/text.ts';
  import type { Approvals } from '../state/approvals.svelte.ts';
  import { Task } from '../state/task.svelte.ts';
  import ActionFacts from './ActionFacts.svelte';
  import AskedBy from './AskedBy.svelte';
  import Countdown from './Countdown.svelte';
  import DeliberateButton from './DeliberateButton.svelte';

  interface Props {
    approvals: Approvals;
    request: PendingApproval; /** Part of a conversation, not over the screen. */
    isInline?: boolean;
  }

  const { approvals, request, isInline = false }: Props = $props();
  const id = $props.id();
  const approving = new Task();
  const denying = new Task();
  const gone = new AbortController();
  const action = $derived(request.action);
  const needsPassphrase = $derived(approvals.settings?.policy.askPassphrase ?? false);
  const problem = $derived(denying.problem || approving.problem);
  let passphrase = $state('');
  let wasIgnored = $state(false);

  onDestroy(() => gone.abort());

  async function approve(): Promise<void> {
    if (needsPassphrase && passphrase === '') approving.refuse(t.passphrase.missing);
    else
      await approving.run(() =>
        approvals.approve(request, needsPassphrase ? passphrase : undefined, gone.signal),
      );
  }

  /** The heading takes the focus, never a button, and gives it back afterwards. */
  function takeFocus(heading: HTMLElement): () => void {
    const before = document.activeElement;
    const isWriting = action.asker.kind !== 'app' && before?.matches('textarea, input');
    if (!isWriting) heading.focus();
    if (isInline) heading.scrollIntoView({ block: 'center' });
    return () => {
      // Never to a text box: the rest of a passphrase that was being typed here would land in it.
      if (before instanceof HTMLButtonElement && document.activeElement === document.body) before.focus();
    };
  }
</script>

<svelte:window
  onkeydown={({ key }) => key === 'Escape' && !document.querySelector('dialog:modal') && approvals.putOff()}
/>

<dialog open class={['card stack', { isInline }]} aria-labelledby={id}>
  <div class="stack tight">
    <div class="top">
      <div role="alert">
        <h2 {id} tabindex="-1" {@attach takeFocus}>
          {action.kind === 'connector' && action.effect
            ? t.effects.questions[action.effect.type]
            : t.card.questions[action.kind]}
        </h2>
      </div>
      <Countdown until={request.expiresAt} />
    </div>
    <AskedBy asker={action.asker} />
  </div>
  <ActionFacts deed={action} />
  {#if action.kind === 'shell'}<p class="small">{t.card.onlyIfYours}</p>{/if}
  {#if needsPassphrase}<PassphraseField label={t.passphrase.label} bind:value={passphrase} />{/if}
  {#if problem}<Notice tone="alert">{problem}</Notice>{/if}
  <!-- These come last and do not stick, so the whole action passes by before they do. -->
  <div class="answers">
    <button class="outlined" onclick={() => denying.run(() => approvals.deny([request]))}>
      {t.card.deny}
    </button>
    <DeliberateButton isBusy={approving.isBusy} onpress={approve} onignored={() => (wasIgnored = true)}>
      {t.card.approve}
    </DeliberateButton>
    {#if wasIgnored && !approving.isBusy}<p class="small quiet" role="status">{t.card.pressAgain}</p>{/if}
    <button class="link" onclick={() => approvals.putOff()}>{t.card.later}</button>
    {#if approvals.pending.length > 1}
      <button class="link" onclick={() => denying.run(() => approvals.deny(approvals.pending))}>
        {t.card.denyAll(approvals.pending.length)}
      </button>
    {/if}
  </div>
</dialog>

<style>
  dialog {
    z-index: 1;
    inset-block-start: var(--space-1);
    gap: var(--space-3);
    width: min(34rem, 100% - 2 * var(--space-2));
    max-height: calc(100% - var(--space-3));
    margin-inline: auto;
    padding-bottom: var(--space-2);
    overflow-y: auto;
    border-color: var(--edge);
    box-shadow:
      var(--shadow),
      0 0 0 100vmax light-dark(#22261f40, #000000a0);
    color: inherit;
  }

  .top {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: var(--space-2);
  }

  .answers {
    display: grid;
    grid-template: 3rem auto / 1fr 1fr;
    gap: var(--space-1) var(--space-2);
  }

  .answers p,
  .link:last-child:nth-of-type(3) {
    grid-column: 1 / -1;
  }

  @media (width >= 52rem) {
    dialog {
      inset-block-start: var(--space-5);
      max-height: calc(100% - 2 * var(--space-5));
      padding: var(--space-5) var(--space-5) var(--space-3);
    }
  }

  dialog.isInline {
    position: static;
    flex: none;
    width: 100%;
    max-height: none;
    border-color: var(--accent);
    box-shadow: var(--shadow);
  }
</style>
