<script lang="ts">
  import { hasCode } from '@sayso/protocol/errors';
  import { settleIn } from '../browser/settle.ts';
  import Notice from '../components/Notice.svelte';
  import SpeechProgress from '../components/SpeechProgress.svelte';
  import { explain, t } from '../locales/text.ts';
  import TurnPanel from '../qwen/TurnPanel.svelte';
  import type { Editor } from '../state/editor.svelte.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { Task } from '../state/task.svelte.ts';
  import EditorStatus from './EditorStatus.svelte';
  import NoteField from './NoteField.svelte';
  import RecordButton from './RecordButton.svelte';
  import DetailsForm from './DetailsForm.svelte';
  import Extras from './Extras.svelte';

  interface Props {
    session: Session;
    editor: Editor;
    /** With the whole screen to itself, and so with the details. */
    isWhole?: boolean;
  }

  const { session, editor, isWhole = false }: Props = $props();
  const attaching = $derived(session.desk.attaching);
  const saving = new Task();
  const dictation = $derived(session.desk.dictation);
  const qwen = $derived(session.qwen);
  const canAsk = $derived(!qwen.turn && !session.isOffline && dictation.state === 'done');
  const canSave = $derived(
    !session.isOffline && (editor.isSaveable || attaching.task.isBusy || dictation.state !== 'done'),
  );
  const problem = $derived.by(() => {
    if (editor.isTooLong) return t.errors.too_large;
    if (session.whereabouts.place === 'nowhere') return t.editor.notKept;
    // The other causes have banners of their own.
    const isDisk = hasCode(session.draftError, 'disk_full') || hasCode(session.draftError, 'disk_failed');
    return isDisk
      ? explain(session.draftError)
      : saving.problem || dictation.problem || (attaching.needsRoom ? '' : attaching.task.problem);
  });

  let hasAsked = false;

  function ask(via: 'qwen' | 'server'): void {
    hasAsked = true;
    qwen.ask(editor, via);
  }

  /** Record and Save come back where the turn's own buttons were. */
  function afterTurn(row: HTMLElement): (() => void) | undefined {
    return hasAsked ? settleIn(row, () => (qwen.turn ? undefined : row.querySelector('button'))) : undefined;
  }

  function record(): void {
    qwen.dismiss();
    dictation.start(editor, 'microphone');
  }

  async function save(): Promise<void> {
    if (canSave && (await saving.run(() => session.desk.save(editor)))) attaching.task.refuse('');
  }

  function saveAsNew(): Promise<void> {
    editor.detach();
    return save();
  }

  function saveOnShortcut(event: KeyboardEvent): void {
    const isInDialog = event.target instanceof Element && event.target.closest('dialog') !== null;
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey) && !isInDialog) void save();
  }
</script>

<svelte:window onkeydown={saveOnShortcut} />

<div class="panel card">
  <NoteField {editor} isDictating={dictation.state !== 'done'} />
  {#if dictation.state !== 'done'}
    <div class="hearing quiet" aria-hidden="true"><p class="provisional">{dictation.provisional}</p></div>
  {/if}
  {#if !qwen.turn}<Extras {session} {editor} {isWhole} />{/if}
  {#if problem}
    <Notice tone="alert" actions={hasCode(saving.error, 'conflict') ? keepBoth : undefined}>{problem}</Notice>
  {/if}
  {#if qwen.turn}
    <TurnPanel {qwen} turn={qwen.turn} />
  {/if}
  {#if !qwen.turn || qwen.turn.offered === 'used'}
    <SpeechProgress />
    {#if !qwen.turn}<EditorStatus {session} {editor} />{/if}
    <div class="actions" {@attach afterTurn}>
      <RecordButton {dictation} onstart={record} />
      {#if canAsk && qwen.server}<button class="outlined" onclick={() => ask('server')}>
          {t.speechServer.use}
        </button>{/if}
      {#if canAsk && qwen.provider}<button class="outlined" onclick={() => ask('qwen')}>
          {t.qwen.ask}
        </button>{/if}
      <button class="outlined" aria-disabled={!canSave} onclick={save}>{t.editor.save}</button>
    </div>
  {/if}
</div>

{#if isWhole}
  <DetailsForm {editor} labels={session.list.labels} />
  <button class="primary" aria-disabled={!canSave} onclick={save}>{t.details.saveAll}</button>
{/if}

{#snippet keepBoth()}
  <button class="outlined" onclick={saveAsNew}>{t.editor.saveAsNew}</button>
{/snippet}

<style>
  .panel {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: var(--space-2);
  }

  .panel:has(:global(textarea:focus-visible)) {
    border-color: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
  }

  .hearing {
    flex: 1 0 auto;
    min-height: 2.5rem;
  }

  .provisional {
    display: flex;
    flex-direction: column-reverse;
    max-height: 4.5rem;
    overflow: hidden;
    font-style: italic;
  }

  .actions {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2);
  }

  .actions > :global(button) {
    flex: 1 1 auto;
    min-height: 3.25rem;
    padding-inline: var(--space-2);
  }

  @media (min-width: 52rem) {
    .panel {
      padding: var(--space-5);
    }

    .actions > :global(button) {
      flex: 0 0 9rem;
    }

    .actions > :last-child {
      margin-inline-start: auto;
    }
  }
</style>
