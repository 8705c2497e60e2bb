<script lang="ts">
  import { MAX_NAME_CHARACTERS } from '@sayso/protocol/limits';
  import { PROFILES, type Profile } from '@sayso/protocol/outward';
  import { iconOf } from '../browser/dress.ts';
  import Notice from '../components/Notice.svelte';
  import TaskForm from '../components/TaskForm.svelte';
  import TextField from '../components/TextField.svelte';
  import { t } from '../locales/text.ts';
  import { app } from '../state/app.svelte.ts';
  import { face } from '../state/face.svelte.ts';
  import { Task } from '../state/task.svelte.ts';

  const id = $props.id();
  const task = new Task();
  let title = $derived(face.outward.title);
  let chosen = $derived(face.outward.profile);

  async function wear(profile: Profile): Promise<void> {
    await task.run(() => app.change('/safety/disguise/profile', { profile, title }));
    chosen = face.outward.profile;
  }
</script>

<fieldset>
  <legend class="unseen">{t.disguise.title}</legend>
  {#each PROFILES as profile (profile)}
    <label class="small">
      <input type="radio" name={id} value={profile} bind:group={chosen} onchange={() => wear(profile)} />
      <img src={iconOf(profile)} alt="" width="44" height="44" />{t.looks[profile]}
    </label>
  {/each}
</fieldset>
<div aria-live="polite">
  <Notice>{t.disguise.waysIn[face.outward.profile]} {t.disguise.installed}</Notice>
</div>
<TaskForm {task} action={t.settings.apply} onsubmit={() => wear(face.outward.profile)}>
  <TextField
    label={t.disguise.windowTitle}
    maxlength={MAX_NAME_CHARACTERS}
    placeholder={face.name}
    bind:value={title}
  />
</TaskForm>

<style>
  fieldset {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(4.25rem, 1fr));
    min-width: 0;
    padding: 0;
    border: 0;
  }

  label {
    position: relative;
    display: grid;
    justify-items: center;
    gap: var(--space-1);
    padding: var(--space-2) 0;
    border: 2px solid transparent;
    border-radius: var(--radius);
    font-size: 0.8125rem;
    font-weight: 500;
  }

  label:has(:checked) {
    border-color: var(--accent);
  }

  label:has(:focus-visible) {
    outline: 2px solid var(--ink);
  }

  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    opacity: 0;
    cursor: pointer;
  }
</style>
