<script lang="ts">
  import { shortcutOf } from '../browser/hide-keys.ts';
  import Check from '../components/Check.svelte';
  import Notice from '../components/Notice.svelte';
  import { t } from '../locales/text.ts';
  import { app } from '../state/app.svelte.ts';
  import { face } from '../state/face.svelte.ts';
  import { Task } from '../state/task.svelte.ts';
  import { isHosted } from '../host/kind.ts';

  const id = $props.id();
  const task = new Task();
  let command = $state<string>();

  async function save(shortcut: string, isSystemWide: boolean): Promise<void> {
    await task.run(
      async () => ({ command } = await app.change('/safety/shortcut', { shortcut, isSystemWide })),
    );
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (['Tab', 'Shift', 'Control', 'Alt', 'Meta', 'Escape'].includes(event.key)) return;
    event.preventDefault();
    const shortcut = shortcutOf(event);
    if (shortcut) void save(shortcut, face.outward.isShortcutSystemWide);
    else task.refuse(t.hiding.unusable);
  }
</script>

<section class="card stack tight">
  <label for={id}>{t.hiding.shortcut}</label>
  <input
    {id}
    readonly
    dir="ltr"
    aria-describedby="{id}-hint"
    value={face.outward.hideShortcut}
    onkeydown={onKeyDown}
  />
  <p id="{id}-hint" class="small quiet">{t.hiding.pressKeys}</p>
  {#if isHosted && !face.isEphemeral}
    <Check
      label={t.hiding.systemWide}
      checked={face.outward.isShortcutSystemWide}
      onchange={(isOn: boolean) => save(face.outward.hideShortcut, isOn)}
    />
  {/if}
  {#if command}<Notice>{t.hiding.byHand} <code class="hash" dir="ltr">{command}</code></Notice>{/if}
  {#if task.problem}<Notice tone="alert">{task.problem}</Notice>{/if}
</section>
