<script lang="ts">
  import type { Place } from '@sayso/protocol';
  import { hasCode } from '@sayso/protocol/errors';
  import MessageBox from '../assistant/MessageBox.svelte';
  import Notice from '../components/Notice.svelte';
  import Pane from '../components/Pane.svelte';
  import Exact from '../gate/Exact.svelte';
  import { t } from '../locales/text.ts';
  import RecordButton from '../notes/RecordButton.svelte';
  import TurnPanel from '../qwen/TurnPanel.svelte';
  import { PlaceTurn } from '../state/place-turn.svelte.ts';
  import type { Session } from '../state/session.svelte.ts';

  const { session, place }: { session: Session; place: Place } = $props();
  const { desk, qwen } = $derived(session);
  const dictation = $derived(desk.dictation);
  const turn = $derived(
    new PlaceTurn(session.connection, place.id, () => session.toast.show(t.agents.inserted)),
  );
  const isLive = $derived(session.agents.places.some(({ id }) => id === place.id));
  const isEmpty = $derived(turn.editor.text.trim() === '');

  $effect(() => {
    if (!isLive) void dictation.interrupt();
  });

  function record(): void {
    if (isEmpty) turn.capture();
    dictation.start(turn.editor, 'microphone');
  }
</script>

<Pane title={place.title} onback={() => desk.open({ name: 'agents' })}>
  <p class="small quiet"><Exact text={place.workspace} /> {t.agents.placeLead}</p>
  {#if !isLive}<Notice tone="alert">{t.errors.place_gone}</Notice>{:else if turn.task.problem}<Notice
      tone="alert"
    >
      {turn.task.problem}
    </Notice>{/if}
  <MessageBox editor={turn.editor} {dictation}>
    {#if qwen.turn && qwen.turn.offered !== 'used'}<TurnPanel {qwen} turn={qwen.turn} />
    {:else if isLive}
      <div class="row">
        <RecordButton {dictation} onstart={record} />
        {#if dictation.state === 'done'}
          {#if !isEmpty}<button class="outlined" aria-disabled={turn.task.isBusy} onclick={() => turn.use()}>
              {hasCode(turn.task.error, 'place_changed') ? t.qwen.append : t.qwen.use}
            </button>
          {:else if qwen.provider}<button
              class="outlined"
              onclick={() => qwen.ask(turn.editor, 'qwen', turn)}
            >
              {t.qwen.ask}
            </button>{/if}
        {/if}
      </div>
    {/if}
  </MessageBox>
</Pane>
