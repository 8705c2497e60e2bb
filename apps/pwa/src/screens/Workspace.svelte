<script lang="ts">
  import Unplug from '@lucide/svelte/icons/unplug';
  import Empty from '../components/Empty.svelte';
  import Activity from '../gate/Activity.svelte';
  import ApprovalCard from '../gate/ApprovalCard.svelte';
  import { t } from '../locales/text.ts';
  import Banners from '../notes/Banners.svelte';
  import EditorPanel from '../notes/EditorPanel.svelte';
  import EditView from '../notes/EditView.svelte';
  import NoteBrowser from '../notes/NoteBrowser.svelte';
  import NoteView from '../notes/NoteView.svelte';
  import Settings from '../settings/Settings.svelte';
  import type { Session } from '../state/session.svelte.ts';
  import SafetyPage from '../safety/SafetyPage.svelte';
  import Pane from '../components/Pane.svelte';
  import Beckon from '../gate/Beckon.svelte';
  import WorkspaceHeader from './WorkspaceHeader.svelte';
  import { LATE_VIEWS } from './late-views.ts';

  const { session }: { session: Session } = $props();
  const desk = $derived(session.desk);
  const approvals = $derived(session.approvals);
  const view = $derived(desk.view);
  const isHome = $derived(view.name === 'home');
  const loadView = $derived(LATE_VIEWS[view.name]);

  // One blank history entry lets a phone's Back gesture close a view rather than the app.
  $effect(() => {
    if (!isHome && history.state === null) history.pushState(true, '');
  });

  /** Focusing the heading, not the text box, keeps a phone's keyboard down. */
  function takeFocus(heading: HTMLElement): void {
    if (document.activeElement === document.body) heading.focus();
  }
</script>

<svelte:window onpopstate={() => desk.goHome()} />

<div class={['workspace', { home: isHome, picking: session.list.picked }]}>
  <WorkspaceHeader {session} />

  <main>
    <Beckon {approvals} />
    {#if approvals.shown && view.name !== 'assistant'}
      {#key approvals.shown.id}<ApprovalCard {approvals} request={approvals.shown} />{/key}
    {/if}
    <div class="banners"><Banners {session} /></div>
    <div class="open">
      {#if view.name === 'note'}
        {#key view.note.id}<NoteView {session} note={view.note} />{/key}
      {:else if view.name === 'editor'}
        {#key view.editor}<EditView {session} editor={view.editor} />{/key}
      {:else if view.name === 'settings'}
        <Settings {session} />
      {:else if view.name === 'safety'}
        {#key view.page}<SafetyPage {session} page={view.page} />{/key}
      {:else if view.name === 'export'}
        {#key view}{#await import('../export/ExportView.svelte') then { default: ExportView }}<ExportView
              {session}
              ids={view.ids}
            />{/await}{/key}
      {:else if loadView}
        {#key loadView}{#await loadView() then { default: View }}<View {session} />{/await}{/key}
      {:else if view.name === 'place'}
        {#key view}{#await import('../agents/PlaceView.svelte') then { default: PlaceView }}<PlaceView
              {session}
              place={view.place}
            />{/await}{/key}
      {:else if view.name === 'check'}
        <Pane title={t.check.title} onback={() => desk.openSettings()}>
          {#await import('../export/CheckBundle.svelte') then { default: CheckBundle }}<CheckBundle />{/await}
        </Pane>
      {:else if view.name === 'activity'}
        <Activity {session} />
      {:else}
        <div class="composer">
          <h2 tabindex="-1" {@attach takeFocus}>{t.editor.newTitle}</h2>
          <EditorPanel {session} editor={desk.composer} />
        </div>
      {/if}
    </div>
    <div class="browser">
      {#if session.isOffline}
        <Empty icon={Unplug} body={t.offline.list} />
      {:else}
        <NoteBrowser {desk} list={session.list} />
      {/if}
    </div>
    <p class={['toast small', { unseen: session.toast.message === '' }]} role="status">
      {session.toast.message}
    </p>
  </main>
</div>

<style>
  .workspace {
    display: flex;
    flex-direction: column;
    height: calc(100dvh - var(--strip));
    min-height: 26rem;
    padding: env(safe-area-inset-top) env(safe-area-inset-right) env(safe-area-inset-bottom)
      env(safe-area-inset-left);
  }

  main {
    position: relative;
    display: grid;
    flex: 1;
    grid-template: 'banners' auto 'open' minmax(0, 1fr) / minmax(0, 1fr);
    min-height: 0;
  }

  .banners {
    grid-area: banners;
  }

  .open,
  .browser,
  .composer {
    position: relative;
    display: flex;
    flex-direction: column;
  }

  .open {
    grid-area: open;
    overflow-y: auto;
  }

  .browser {
    grid-area: browser;
    overflow: hidden;
  }

  .composer {
    flex: 1;
    width: 100%;
    max-width: var(--measure);
    margin-inline: auto;
    padding: var(--space-1) var(--space-2) var(--space-2);
  }

  /* Below the header, so that it never covers Lock or Hide. */
  .toast:not(.unseen) {
    position: fixed;
    z-index: 3;
    top: calc(env(safe-area-inset-top) + 3.75rem);
    left: 50%;
    translate: -50%;
    width: max-content;
    max-width: min(28rem, 100% - 2 * var(--space-4));
    text-align: center;
    padding: var(--space-2) var(--space-4);
    border-radius: var(--radius-large);
    background: var(--ink);
    box-shadow: var(--shadow);
    color: var(--page);
    pointer-events: none;
  }

  /* On a phone the composer sits under the thumb, below the list. */
  @media (width < 52rem) {
    .workspace.home {
      min-height: 34rem;
    }

    .home main {
      --field-sizing: content;
      --field-limit: 32dvh;
      grid-template: 'banners' auto 'browser' minmax(0, 1fr) 'open' auto / minmax(0, 1fr);
    }

    .workspace:not(.home) .browser,
    .home.picking .open,
    .home:has(:global(.filters)) .open {
      display: none;
    }

    .composer h2 {
      position: absolute;
      clip-path: inset(50%);
    }
  }

  @media (width >= 52rem) {
    main {
      grid-template: 'browser banners' auto 'browser open' minmax(0, 1fr) / 22rem minmax(0, 1fr);
    }

    .browser {
      padding-top: var(--space-2);
      border-inline-end: 1px solid var(--line);
    }

    .open,
    .banners {
      padding-inline: var(--space-4);
    }

    .open {
      padding-block: var(--space-2) var(--space-4);
    }

    .composer {
      padding: 0 var(--space-4) var(--space-4);
    }

    .composer h2 {
      display: flex;
      align-items: center;
      min-height: 3.75rem;
    }
  }
</style>
