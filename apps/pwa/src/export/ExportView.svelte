<script lang="ts">
  import { onDestroy, onMount, tick, untrack } from 'svelte';
  import NewPassphrase from '../components/NewPassphrase.svelte';
  import Notice from '../components/Notice.svelte';
  import Pane from '../components/Pane.svelte';
  import PassphraseField from '../components/PassphraseField.svelte';
  import Progress from '../components/Progress.svelte';
  import TaskForm from '../components/TaskForm.svelte';
  import { t } from '../locales/text.ts';
  import { problemWith } from '../state/new-passphrase.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { Task } from '../state/task.svelte.ts';
  import Document from './Document.svelte';
  import ExportChoices from './ExportChoices.svelte';
  import { Handover } from './handover.svelte.ts';

  const PREVIEW_STEP = 20;

  const { session, ids }: { session: Session; ids: readonly string[] } = $props();
  const task = new Task();
  const gone = new AbortController();
  let handover = $state.raw(
    new Handover(
      untrack(() => session),
      gone.signal,
    ),
  );
  let step = $state<'choices' | 'preview' | 'done'>('choices');
  let previewed = $state(PREVIEW_STEP);
  let passphrase = $state('');
  let chosen = $state('');
  let repeated = $state('');
  let paper = $state<HTMLElement>();

  onMount(() => task.run(() => handover.load(ids)));
  onDestroy(() => gone.abort());

  const hasPictures = $derived(handover.format === 'print' || handover.format === 'bundle');

  async function preview(count: number): Promise<void> {
    if (await task.run(() => handover.drawPictures(hasPictures ? handover.entries.slice(0, count) : [])))
      [previewed, step] = [count, 'preview'];
  }

  async function print(): Promise<void> {
    await tick();
    await Promise.allSettled([...(paper?.querySelectorAll('img') ?? [])].map((image) => image.decode()));
    if (!gone.signal.aborted) window.print();
  }

  async function make(): Promise<void> {
    const problem =
      passphrase === ''
        ? t.passphrase.missing
        : handover.isSealed
          ? problemWith(chosen, repeated)
          : undefined;
    if (problem) {
      task.refuse(problem);
      return;
    }
    if (!(await task.run(() => handover.make(passphrase, chosen)))) return;
    [passphrase, chosen, repeated, step] = ['', '', '', 'done'];
    session.list.picked = undefined;
    if (handover.format === 'print') await print();
  }

  function back(): unknown {
    if (step !== 'preview' || task.isBusy) return session.desk.goHome();
    task.refuse('');
    return (step = 'choices');
  }

  /** Outside the app's frame, which is not printed. */
  function atTopLevel(element: HTMLElement): () => void {
    document.body.append(element);
    return () => element.remove();
  }
</script>

{#key step}
  <Pane title={step === 'preview' ? t.exporting.preview : t.exporting.titleOf(ids.length)} onback={back}>
    {#if step === 'choices'}
      <ExportChoices bind:handover />
      {#if task.problem}<Notice tone="alert">{task.problem}</Notice>{/if}
      <button
        class="primary"
        disabled={task.isBusy || handover.entries.length === 0}
        onclick={() => preview(previewed)}
      >
        {t.exporting.preview}
      </button>
    {:else if step === 'preview'}
      <article class="card stack">
        <Document
          entries={handover.entries.slice(0, previewed)}
          pictures={hasPictures ? handover.pictures : undefined}
        />
        {#if handover.entries.length > previewed}<button
            class="outlined"
            onclick={() => preview(previewed + 5 * PREVIEW_STEP)}
          >
            {t.exporting.more(handover.entries.length - previewed)}
          </button>{/if}
      </article>
      <section class="card">
        <TaskForm
          {task}
          action={handover.format === 'print' ? t.exporting.print : t.activity.download}
          working={t.exporting.working}
          onsubmit={make}
        >
          {#if !handover.isSealed}<Notice tone="caution" title={t.exporting.plainTitle}>
              {t.exporting.plain}
            </Notice>{/if}
          <PassphraseField label={t.passphrase.label} bind:value={passphrase} />
          {#if handover.isSealed}<NewPassphrase
              label={t.check.passphrase}
              bind:value={chosen}
              bind:repeated
            />{/if}
          {#if task.isBusy}<Progress label={t.exporting.working} value={handover.progress} />{/if}
        </TaskForm>
      </section>
    {:else}
      <Notice title={t.exporting.doneTitle}>
        {handover.format === 'print' ? t.exporting.printed : t.exporting.downloaded}
      </Notice>
      {#if handover.format === 'print'}<button class="outlined" onclick={print}>
          {t.exporting.printAgain}
        </button>{/if}
      {#if handover.publicKey}
        <section class="card stack tight">
          <p class="small">{t.exporting.tellKey}</p>
          <code class="hash" dir="ltr">{handover.publicKey}</code>
          <p class="small quiet">{t.check.proves}</p>
        </section>
      {/if}
    {/if}
  </Pane>
{/key}
<div hidden>
  {#if step === 'done' && handover.format === 'print'}<div
      class="on-paper"
      bind:this={paper}
      {@attach atTopLevel}
    >
      <Document entries={handover.entries} pictures={handover.pictures} />
    </div>{/if}
</div>
