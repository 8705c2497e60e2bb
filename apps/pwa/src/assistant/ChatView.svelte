<script lang="ts">
  import { onMount } from 'svelte';
  import Bullets from '../components/Bullets.svelte';
  import Check from '../components/Check.svelte';
  import Notice from '../components/Notice.svelte';
  import Pane from '../components/Pane.svelte';
  import Unfolding from '../components/Unfolding.svelte';
  import ApprovalCard from '../gate/ApprovalCard.svelte';
  import { t } from '../locales/text.ts';
  import RecordButton from '../notes/RecordButton.svelte';
  import type { Session } from '../state/session.svelte.ts';
  import ChatLines from './ChatLines.svelte';
  import MessageBox from './MessageBox.svelte';
  import ModelForm from './ModelForm.svelte';
  import ModelSettings from './ModelSettings.svelte';
  import NotePicker from './NotePicker.svelte';

  const { session }: { session: Session } = $props();
  const { chat, approvals, desk } = $derived(session);
  const model = $derived(chat.settings?.model?.settings);
  const review = $derived(chat.review);
  let isPicking = $state(false);

  onMount(() => void chat.refresh());

  async function send(): Promise<void> {
    await desk.dictation.stop();
    isPicking = false;
    await chat.begin();
  }

  /** Follows a growing answer, unless the person has scrolled away. */
  function follow(end: HTMLElement): void {
    const isNear = end.getBoundingClientRect().top < innerHeight + 200;
    if (chat.lines.at(-1)?.text && isNear && !approvals.shown) end.scrollIntoView({ block: 'nearest' });
  }
</script>

<Pane title={t.assistant.title} onback={() => desk.goHome()}>
  {#if model}
    <ModelSettings {session} {model} names={chat.settings?.names ?? []} />
    <ChatLines {session} />
  {:else if chat.settings}
    <section class="card stack tight">
      <h3>{t.assistant.choicesTitle}</h3>
      <p class="small">{t.assistant.choicesLead}</p>
      <Bullets items={t.assistant.choices} />
      {#if approvals.settings?.passkeys.length}<Unfolding label={t.assistant.setUp}>
          <ModelForm {session} />
        </Unfolding>
      {:else}<div class="row">
          <p class="small">{t.provider.needsPasskey}</p>
          <button class="outlined" onclick={() => desk.openSettings()}>{t.passkeys.title}</button>
        </div>{/if}
    </section>
  {/if}
  {#if approvals.shown}{#key approvals.shown.id}<ApprovalCard
        {approvals}
        request={approvals.shown}
        isInline
      />{/key}{/if}
  {#if model}
    {#if chat.problem}<Notice tone="alert">{chat.problem}</Notice>{:else if chat.hasEnded}<Notice>
        {t.assistant.ended}
      </Notice>{/if}
    {#if isPicking}<NotePicker {session} />{/if}
    {#if review}
      <section class="card stack tight">
        <h3 tabindex="-1" {@attach (heading: HTMLElement) => heading.focus()}>{t.assistant.reviewTitle}</h3>
        <p class="small quiet">{t.assistant.reviewLead}</p>
        {#each review.replacements as { placeholder, original } (placeholder)}
          <Check
            label={`${original} ${placeholder}`}
            checked={!review.kept.has(placeholder)}
            onchange={(isReplaced: boolean) =>
              isReplaced ? review.kept.delete(placeholder) : review.kept.add(placeholder)}
          />
        {/each}
        <button class="primary" onclick={() => chat.sendReviewed()}>{t.assistant.sendReviewed}</button>
      </section>
    {/if}
    <MessageBox editor={chat.editor} dictation={desk.dictation}>
      <div class="row">
        <RecordButton
          dictation={desk.dictation}
          onstart={() => desk.dictation.start(chat.editor, 'microphone')}
        />
        {#if chat.isBusy}<button class="outlined" onclick={() => chat.stop()}>{t.assistant.stop}</button>
        {:else if !chat.hasEnded}<button class="outlined" onclick={send}>{t.assistant.send}</button>{/if}
        <button class="plain" aria-expanded={isPicking} onclick={() => (isPicking = !isPicking)}>
          {chat.attached.size > 0 ? t.assistant.attached(chat.attached.size) : t.assistant.attach}
        </button>
      </div>
    </MessageBox>
    <div class="row between small" {@attach follow}>
      <span class="quiet" role="status">
        {chat.isBusy && !approvals.shown
          ? t.assistant.thinking
          : chat.tokensLeft !== undefined && !chat.hasEnded
            ? t.assistant.tokensLeft(chat.tokensLeft)
            : ''}
      </span>
      {#if chat.lines.length > 0 || chat.tokensLeft !== undefined}<button
          class={chat.hasEnded ? 'primary' : 'plain'}
          onclick={() => chat.startAfresh()}
        >
          {t.assistant.fresh}
        </button>{/if}
    </div>
  {/if}
</Pane>
