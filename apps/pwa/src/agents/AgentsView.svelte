<script lang="ts">
  import { untrack } from 'svelte';
  import Check from '../components/Check.svelte';
  import LinkRow from '../components/LinkRow.svelte';
  import Notice from '../components/Notice.svelte';
  import Pane from '../components/Pane.svelte';
  import Select from '../components/Select.svelte';
  import TaskForm from '../components/TaskForm.svelte';
  import TextField from '../components/TextField.svelte';
  import ActivityRow from '../gate/ActivityRow.svelte';
  import Exact from '../gate/Exact.svelte';
  import Standing from '../gate/Standing.svelte';
  import { shortMoment } from '../locales/dates.ts';
  import { t } from '../locales/text.ts';
  import { History } from '../state/activity.svelte.ts';
  import { kept } from '../state/kept-gate.svelte.ts';
  import type { Session } from '../state/session.svelte.ts';
  import { Task } from '../state/task.svelte.ts';
  import { keepGateOpen } from './keep-open.ts';

  const COMMANDS = 'sayso hook install claude\nsayso dsh install\nsayso mcp';
  const MINUTES = ['15', '60', '240', '480'];

  const { session }: { session: Session } = $props();
  const { agents, connection, desk } = $derived(session);
  const history = $derived(new History(connection));
  const asked = $derived(
    history.page?.items.filter((item) => (item.action ?? item.attempt)?.asker.kind === 'local') ?? [],
  );
  const lengths = $derived(MINUTES.map((each) => [each, t.agents.minutes(Number(each))] as const));
  const [leasing, keeping, changing] = [new Task(), new Task(), new Task()];
  const typed = $state({ folder: '', editMinutes: '60', openMinutes: '480' });

  $effect(() => {
    if (session.approvals.activityVersion >= 0) void untrack(history.refresh);
  });

  async function setNotifying(isWanted: boolean): Promise<void> {
    if (isWanted && (await Notification.requestPermission()) !== 'granted')
      changing.refuse(t.agents.notifyRefused);
    else if (await changing.run(() => connection.call('agents.setNotifying', { isWanted })))
      kept.isNotifying = isWanted;
  }
</script>

<Pane title={t.agents.title} onback={() => desk.openSettings()}>
  {#if agents.places.length > 0}
    <section class="card stack tight">
      <h3>{t.agents.placesTitle}</h3>
      <ul class="bare">
        {#each agents.places as place (place.id)}<LinkRow
            title={place.title}
            detail={place.workspace}
            onclick={() => desk.open({ name: 'place', place })}
          />{/each}
      </ul>
    </section>
  {/if}
  <section class="card stack tight">
    <h3>{t.agents.connectedTitle}</h3>
    {#each agents.connected as { id, name, scope, since } (id)}
      <div class="row between">
        <div>
          <p><Exact text={name} /> <span class="badge caution">{t.card.unverified}</span></p>
          <p class="small quiet">{t.agents.scopes[scope]} · {t.agents.since(shortMoment(since))}</p>
        </div>
        <button class="outlined" onclick={() => changing.run(() => connection.call('agents.revoke', { id }))}>
          {t.activity.revoke}
        </button>
      </div>
    {:else}
      <p class="small quiet">{t.agents.nobody}</p>
      <pre class="result" dir="ltr">{COMMANDS}</pre>
    {/each}
    <Check label={t.agents.notify} checked={kept.isNotifying} onchange={setNotifying} />
    {#if changing.problem}<Notice tone="alert">{changing.problem}</Notice>{/if}
  </section>
  <Notice>{t.agents.lead}</Notice>
  <Standing {session} />
  <section class="card stack tight">
    <h3>{t.agents.editsTitle}</h3>
    <p class="small quiet">{t.agents.editsMeans}</p>
    <TaskForm
      task={leasing}
      action={t.agents.allowEdits}
      working={t.passkeys.working}
      onsubmit={() =>
        leasing.run(() =>
          connection.call('agents.leaseEdits', { folder: typed.folder, minutes: Number(typed.editMinutes) }),
        )}
    >
      <TextField
        label={t.agents.folder}
        maxlength={4096}
        placeholder="~/projects/site"
        bind:value={typed.folder}
      />
      <Select label={t.agents.howLong} options={lengths} bind:value={typed.editMinutes} />
    </TaskForm>
  </section>
  <section class="card stack tight">
    <h3>{t.agents.keepTitle}</h3>
    <p class="small quiet">{t.agents.keepMeans}</p>
    {#if kept.open}
      <div class="row between">
        <p role="status">{t.agents.keptUntil(shortMoment(kept.open.until))}</p>
        <button class="outlined" onclick={() => kept.end()}>{t.agents.endKeeping}</button>
      </div>
    {:else}
      <TaskForm
        task={keeping}
        action={t.agents.keepOpen}
        working={t.passkeys.working}
        onsubmit={() => keeping.run(() => keepGateOpen(session, Number(typed.openMinutes)))}
      >
        <Select label={t.agents.howLong} options={lengths} bind:value={typed.openMinutes} />
      </TaskForm>
    {/if}
  </section>
  {#if asked.length > 0}
    <section class="stack tight">
      <h3>{t.agents.askedTitle}</h3>
      <ul class="bare stack tight">
        {#each asked as item (item.id)}<ActivityRow {item} />{/each}
      </ul>
    </section>
  {/if}
</Pane>
